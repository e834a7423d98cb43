#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "base/files.h"
#include "compiler/compiler.h"
#include "compiler/project.h"
#include "demo/show.h"
#include "media/resolve.h"
#include "sources/listing.h"

namespace fragplay::sources {

// --set name=value: a parameter's numbers, or the file of a texture uniform.
struct Setting {
  std::string name, value;
};

struct Dialect;
struct ShowPlan;
class PartCache;

// A demo as its source gives it, with its media resolved: GLSL, modules from a bundle or a bare module, or a show.
using Content = std::variant<Project, Demo, ShowPlan>;

struct LoadOptions {
  compiler::Goal goal = compiler::Goal::play;
  compiler::Sound sound = compiler::Sound::required;
  media::Search search;  // source_folder, follow_any_path and on_look are the reader's to set
  std::vector<Setting> settings;
  Notify notify;                         // may be empty
  FileObserver on_read;                  // may be empty
  FileObserver on_media;                 // hears again of those files that may be media or hold media; may be empty
  const Dialect* dialect = nullptr;      // of GLSL files, unless their content is to tell
  std::function<void(Content&)> adjust;  // after the settings, and before media are looked for; may be empty
  bool is_music = false;                 // a show's, which needs no Image pass
  bool keeps_source = false;             // in Demo::source
  std::shared_ptr<PartCache> cache;      // spares a reload the scenes whose files have not changed; may be null
};

// What a show is made of, before its parts are read.
struct ShowPlan {
  struct Part {
    std::string name;   // for messages
    std::string place;  // in the show's file, where it is first named; may be empty
    std::string key;    // the same for the same files and settings; empty where that is not known
    bool is_transition = false;
    std::function<Content(const LoadOptions&)> read;
  };
  struct Cue {
    Clip clip;  // A length of 0 stands for its part's own.
    std::string place;
    // Gives the clip's parameters, from those of its part. It may be empty, and may throw Error.
    std::function<std::vector<Parameter>(const std::vector<Parameter>&)> tune;
  };

  Scene scene;                // the credits, the window, and any file of music
  std::optional<Part> music;  // a source with a Sound pass
  std::vector<Part> parts;
  std::vector<Cue> cues;
  bool shuffle = false;
};

[[nodiscard]] Scene& scene_of(Content& content);
[[nodiscard]] const Scene& scene_of(const Content& content);

// Compiles a project, and treats what it reads unfed as the project and the options say. Throws Error.
[[nodiscard]] Demo compile_project(const Project& project, const LoadOptions& options);

// The same for any content: modules are validated, and a show is built. Throws Error.
[[nodiscard]] Demo make_demo(Content content, const LoadOptions& options);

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
    std::function<Listing()> describe;  // which compiles nothing and opens no media; throws Error
  };

  // A shader, JSON file, bundle, bare module, project folder, or folder of these. Throws Error.
  [[nodiscard]] static Playlist open(const std::string& path, const FileObserver& on_read = {});
  // What such a file would hold: pasted GLSL or JSON, or the built-in gallery. `name` is for messages. Throws Error.
  [[nodiscard]] static Playlist from_bytes(Bytes bytes, const std::string& name);
  // One show of these, each for as long and with such a fade as `model` has.
  [[nodiscard]] static Playlist in_turn(const std::vector<Entry>& scenes, const Clip& model);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }  // never empty
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  // Reads a demo and its media, and compiles it or validates its modules. Throws Error.
  [[nodiscard]] Demo load(std::size_t index, const LoadOptions& options) const;

 private:
  explicit Playlist(std::vector<Entry> entries) : entries_(std::move(entries)) {}

  std::vector<Entry> entries_;
};

}  // namespace fragplay::sources
