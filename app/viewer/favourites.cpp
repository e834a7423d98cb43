#include "viewer/favourites.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "sources/text_files.h"
#include "viewer/user_files.h"

namespace fragplay::viewer {
namespace {

Path favourites_path() { return user_file(system::UserFolder::state, "favourites.txt"); }

}  // namespace

Favourites::Favourites(std::shared_ptr<const sources::Playlist> gallery) : gallery_(std::move(gallery)) { read(); }

void Favourites::read() {
  lines_.clear();
  std::ifstream file(favourites_path().for_library());
  for (std::string line; std::getline(file, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (!line.empty()) lines_.push_back(line);
  }
}

std::string Favourites::line_for(const Source& source) {
  if (source.path.empty()) return source.title;
  return fmt::format("{}\t{}", source.demo.value_or(0) + 1, whole_path(source.path).string());
}

void Favourites::toggle(const Source& source) {
  const std::string line = line_for(source);
  if (!source.text.empty() || line.contains('\n')) {
    throw Error(source.title, "cannot be a favourite", "save it as a file with a plain name");
  }
  const bool was_marked = has(source);
  read();  // Another window may have changed them.
  std::vector<std::string> lines = lines_;
  std::erase(lines, line);
  if (!was_marked) lines.insert(lines.begin(), line);
  write_user_file(favourites_path(), bytes_of(fmt::format("{}\n", fmt::join(lines, "\n"))));
  lines_ = std::move(lines);
}

std::vector<Source> Favourites::list() {
  read();
  const std::vector<Source> gallery = sources_in(gallery_);
  std::vector<Source> found;
  for (const std::string& line : lines_) {
    if (const auto built_in = std::ranges::find(gallery, line, &Source::title); built_in != gallery.end()) {
      found.push_back(*built_in);
    }
    const std::size_t tab = line.find('\t'), number = std::strtoul(line.c_str(), nullptr, 10);
    if (tab == std::string::npos || number == 0 || !system::status_of(line.substr(tab + 1))) continue;
    Source& source = found.emplace_back(source_at(line.substr(tab + 1)));
    if (!sources::is_folder(source.path)) source.demo = source.index = number - 1;
  }
  return found;
}

}  // namespace fragplay::viewer
