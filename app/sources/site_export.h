#pragma once

#include "compiler/site/site.h"
#include "sources/playlist.h"

// A project as shadertoy.com takes it. Errors name no file, unless they are about code.
namespace fragplay::sources {

class SiteExport {
 public:
  // Throws an Error that lists all that the site cannot hold. A medium of the user's own is one of those things if
  // `own_media` is Missing::error; else its channel is left empty, which `notify` is told. `project` must outlive this.
  SiteExport(const Project& project, Missing own_media, const Notify& notify);

  // Of the code, by a browser.
  [[nodiscard]] const std::optional<Error>& refusal() const { return code_.refusal; }
  // In the form of the site's own export.
  [[nodiscard]] std::string as_json() const;
  // To paste as the Image pass, with a comment on its channels. Throws Error if there is another pass.
  [[nodiscard]] std::string as_text() const;

 private:
  // What one of the site's channels reads.
  struct Input {
    std::string type, id, path, name;
    Channel channel;
  };

  void number_buffers();
  [[nodiscard]] Wrap wrap_of(int buffer) const;
  [[nodiscard]] std::optional<Input> input_for(const Pass& pass, int number, std::size_t site_number);
  [[nodiscard]] std::optional<Input> media_input(const Channel& channel, const std::string& place);

  const Scene& scene_;
  Missing own_media_;
  const Notify& notify_;
  compiler::SiteCode code_;
  std::vector<std::size_t> buffer_numbers_;
  std::vector<std::array<std::optional<Input>, compiler::kSiteChannels>> inputs_;  // for each pass
  std::vector<std::string> obstacles_;
};

// The content's GLSL. Throws Error for a show, and for what has been compiled.
[[nodiscard]] const Project& glsl_of(const Content& content);

}  // namespace fragplay::sources
