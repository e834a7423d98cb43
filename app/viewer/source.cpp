#include "viewer/source.h"

#include <filesystem>

#include "sources/readers.h"
#include "viewer/user_files.h"

namespace fragplay::viewer {

std::shared_ptr<const sources::Playlist> open_playlist(const Source& source, const FileObserver& on_read) {
  using sources::Playlist;
  if (!source.path.empty()) return std::make_shared<const Playlist>(Playlist::open(source.path, on_read));
  if (source.playlist) return source.playlist;
  return std::make_shared<const Playlist>(Playlist::from_bytes({source.text.begin(), source.text.end()}, source.title));
}

Path absolute_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(Path(path).for_library(), ignored).lexically_normal();
}

Path whole_path(const std::string& path) {
  const Path whole = absolute_path(path);
  return whole.filename().empty() || whole.filename() == sources::kProjectFile ? whole.parent_path() : whole;
}

Source source_at(const std::string& path) {
  const Path whole = whole_path(path);
  return {.title = whole.filename().empty() ? path : whole.filename(), .path = path};
}

std::vector<Source> sources_in(const std::shared_ptr<const sources::Playlist>& playlist) {
  std::vector<Source> list;
  list.reserve(playlist->size());
  const std::string& first_path = playlist->entries().front().path;
  const std::string version = first_path == playlist->entries().back().path ? version_of(first_path) : "";
  for (const sources::Playlist::Entry& entry : playlist->entries()) {
    const bool same_file = !list.empty() && list.back().path == entry.path;
    const std::size_t demo = same_file ? *list.back().demo + 1 : 0;
    list.push_back({.title = entry.title,
                    .path = entry.path,
                    .playlist = playlist,
                    .index = list.size(),
                    .demo = demo,
                    .version = version});
  }
  return list;
}

}  // namespace fragplay::viewer
