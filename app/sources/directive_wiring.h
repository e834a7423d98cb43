#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "sources/project_builder.h"

namespace fragplay::sources {

// Wires passes as the #iChannel, #iUniform and #iKeyboard lines of their code say, and adds the buffer passes that
// those lines name. Any call may throw Error.
class DirectiveWiring {
 public:
  // `folder` is where the project's media paths start. `after_wiring` may wire more of each pass.
  using PassHook = std::function<void(DirectiveWiring& wiring, Pass& pass, std::size_t file)>;
  DirectiveWiring(Project& project, GlslLoader& loader, Path folder, FileObserver on_read, PassHook after_wiring = {});

  // Says ahead that the project has this pass, so that a line which names its file does not add another.
  void declare(const Pass& pass, std::size_t file);
  // Adds a declared pass to the project, after those that its lines add. Channels that it has already stay as they are.
  void add(Pass pass, std::size_t file);
  // Call after the last add().
  void finish();

  // The buffer that holds what a file draws.
  [[nodiscard]] int buffer_of(std::size_t file);
  // Adds `pass` as the one that draws that buffer, with no more wiring.
  void add_buffer_pass(Pass pass, std::size_t file);
  // As a Media holds it. Such paths go into messages and imports, which should not tell where the project lay.
  [[nodiscard]] std::string media_path(const Path& path) const;

  // What the #iChannel lines of one pass say of one channel.
  struct ChannelLines {
    std::string target;
    std::size_t file = 0;  // that names the target
    std::string place;
    std::map<std::string, std::string> settings;  // "wrapmode" to "repeat"
  };

 private:
  void wire(Pass& pass, std::size_t file);
  void wire_keyboard(Pass& pass, std::size_t file);
  [[nodiscard]] Channel key_releases();
  [[nodiscard]] Channel own_output(const Pass& pass, std::size_t file);
  [[nodiscard]] Channel connect(ChannelLines& lines);
  [[nodiscard]] Media cubemap(const std::string& pattern) const;

  Project& project_;
  GlslLoader& loader_;
  Path folder_;
  FileObserver on_read_;
  PassHook after_wiring_;
  std::set<std::size_t> pass_files_;
  std::map<std::size_t, int> declared_buffers_, added_buffers_;  // by the file that writes each
  std::optional<Channel> key_releases_;
};

}  // namespace fragplay::sources
