#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "base/files.h"
#include "compiler/compiler.h"
#include "compiler/project.h"
#include "media/resolve.h"

namespace fragplay::sources {

// --set name=value: a parameter's numbers, or the file of a texture uniform.
struct Setting {
  std::string name, value;
};

struct Dialect;

struct LoadOptions {
  compiler::Goal goal = compiler::Goal::play;
  compiler::Sound sound = compiler::Sound::required;
  media::Search search;  // source_folder, follow_any_path and on_look are the reader's to set
  std::vector<Setting> settings;
  Notify notify;                     // may be empty
  FileObserver on_read;              // may be empty
  FileObserver on_media;             // hears again of those files that may be media or hold media; may be empty
  const Dialect* dialect = nullptr;  // of GLSL files, unless their content is to tell
};

// A demo as its source gives it, with its media resolved: GLSL, or modules from a bundle or a bare module.
using Content = std::variant<Project, Demo>;

// Compiles a project, and treats what it reads unfed as the project and the options say. Throws Error.
[[nodiscard]] Demo compile_project(const Project& project, const LoadOptions& options);

// Whether a folder's listing takes a file of this name for a source.
[[nodiscard]] bool has_source_extension(const std::string& path);

// The demos of one SOURCE. Opening reads only what it takes to count them, and a folder's files not at all. Any number
// of threads may use a playlist at once. To see a change to the files, open it again.
class Playlist {
 public:
  struct Entry {
    std::string title;  // known without compiling: the demo's own, else the file's name
    std::string path;   // the file or project folder that it is in; empty for text and bytes
    std::function<Content(const LoadOptions&)> read;
  };

  // A shader, JSON file, bundle, bare module, project folder, or folder of these. Throws Error.
  [[nodiscard]] static Playlist open(const std::string& path, const FileObserver& on_read = {});
  // What such a file would hold: pasted GLSL or JSON, or the built-in gallery. `name` is for messages. Throws Error.
  [[nodiscard]] static Playlist from_bytes(Bytes bytes, const std::string& name);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }  // never empty
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  // Reads a demo and its media, and compiles it or validates its modules. Throws Error.
  [[nodiscard]] Demo load(std::size_t index, const LoadOptions& options) const;

 private:
  explicit Playlist(std::vector<Entry> entries) : entries_(std::move(entries)) {}

  std::vector<Entry> entries_;
};

}  // namespace fragplay::sources
