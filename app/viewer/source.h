#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/path.h"
#include "sources/playlist.h"

namespace fragplay::viewer {

// Something that the viewer can open: a path, pasted text, or one demo of a playlist that is open already.
struct Source {
  std::string title;
  std::string path;                                   // read anew at each opening
  std::string text;                                   // if there is no path
  std::shared_ptr<const sources::Playlist> playlist;  // if there is neither; else only for the thumbnail
  std::size_t index = 0;                              // in `playlist`
  std::optional<std::size_t> demo;                    // which of the path's; without it, several are offered as a list
  std::string version;                                // of the file that `playlist` was read from, if it was one
};

// From the root, though links are not followed.
[[nodiscard]] Path absolute_path(const std::string& path);
// The same, but a project's file stands for its folder, so that a source has one name.
[[nodiscard]] Path whole_path(const std::string& path);

// Its path or its text, read anew; else the playlist that it has. Throws Error.
[[nodiscard]] std::shared_ptr<const sources::Playlist> open_playlist(const Source& source,
                                                                     const FileObserver& on_read = {});

[[nodiscard]] Source source_at(const std::string& path);
// One for each demo, without reading any.
[[nodiscard]] std::vector<Source> sources_in(const std::shared_ptr<const sources::Playlist>& playlist);

}  // namespace fragplay::viewer
