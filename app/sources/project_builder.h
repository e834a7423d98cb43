#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/project.h"
#include "sources/text_files.h"

// What the readers share.
namespace fragplay::sources {

// An #include, #define, #iChannel, #iUniform or #iKeyboard line, outside any comment. #if has no effect on these.
struct Directive {
  std::string name;
  std::string rest;
  std::uint32_t line = 0;
};

[[nodiscard]] std::vector<Directive> directives_of(std::string_view glsl);

// Puts GLSL files into a project, each once, with all that they include.
class GlslLoader {
 public:
  GlslLoader(Project& project, FileObserver on_read) : project_(project), on_read_(std::move(on_read)) {}

  // These return an index into Project::files, and throw Error.
  std::size_t load(const Path& path) { return load(path, 0); }
  // For a file that has been read already. With no `path`, it can include nothing.
  std::size_t add(std::string name, std::string text, const Path& path);

  // Empty for text that came from no file.
  [[nodiscard]] Path folder(std::size_t file) const;
  // The file, and all that it includes, directly or not.
  [[nodiscard]] std::vector<std::size_t> with_includes(std::size_t file) const;
  // Every name in those files.
  [[nodiscard]] std::set<std::string> names_in(std::size_t file) const;

 private:
  std::size_t load(const Path& path, int depth);
  std::size_t add(std::string name, std::string text, const Path& path, int depth);

  Project& project_;
  FileObserver on_read_;
  std::map<Path, std::size_t> by_real_path_;
  std::map<std::size_t, Path> folders_;
};

// Returns the index of the media, which is added unless the scene has it.
int add_media(Scene& scene, Media media);
[[nodiscard]] bool is_on_a_channel(const Scene& scene, int media);
void drop_unused_media(Scene& scene);
// The media of a file that the user names, whose content will tell its kind unless `kind` is given. A stock name keeps
// its traits.
[[nodiscard]] Media media_for_file(const std::string& path, std::optional<MediaKind> kind = {});
// The same with its content, from that very path. Throws Error.
[[nodiscard]] Media read_media_file(const std::string& path, const FileObserver& on_read);
// A picture as other hosts show it: upright, filtered and repeating.
[[nodiscard]] Channel media_channel(Scene& scene, Media media);
// Puts that on a free channel, whose sampler stays if directives have set it. One with a name keeps all its settings.
void feed_channel(Scene& scene, Channel& channel, Media media);

Channel& channel_of(Pass& pass, int number);
// Throws an Error that names no file if there are too many.
void add_pass(Project& project, Pass pass, std::size_t file);
void check_pass_count(std::size_t count);
// Returns its index. Throws likewise.
int add_buffer(Scene& scene, Buffer buffer);

}  // namespace fragplay::sources
