#include "viewer/source.h"

#include <filesystem>

#include "base/path.h"

namespace fragplay::viewer {

Source source_at(const std::string& path) {
  std::error_code ignored;
  Path whole = std::filesystem::absolute(Path(path).for_library(), ignored).lexically_normal();
  if (whole.filename().empty() || whole.filename() == "fragplay.toml") whole = whole.parent_path();
  return {.title = whole.filename().empty() ? path : whole.filename(), .path = path};
}

std::vector<Source> sources_in(const std::shared_ptr<const sources::Playlist>& playlist) {
  std::vector<Source> list;
  list.reserve(playlist->size());
  for (const sources::Playlist::Entry& entry : playlist->entries()) {
    const bool same_file = !list.empty() && list.back().path == entry.path;
    const std::size_t demo = same_file ? *list.back().demo + 1 : 0;
    list.push_back(
        {.title = entry.title, .path = entry.path, .playlist = playlist, .index = list.size(), .demo = demo});
  }
  return list;
}

}  // namespace fragplay::viewer
