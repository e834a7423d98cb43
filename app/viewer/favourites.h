#pragma once

#include <algorithm>

#include "viewer/source.h"

namespace fragplay::viewer {

// The demos that the user has marked, which every window shares through a file.
class Favourites {
 public:
  explicit Favourites(std::shared_ptr<const sources::Playlist> gallery);

  [[nodiscard]] bool has(const Source& source) const { return std::ranges::contains(lines_, line_for(source)); }
  // Throws Error if that cannot be kept.
  void toggle(const Source& source);
  // The latest first. One whose file is away is left out, but not forgotten.
  [[nodiscard]] std::vector<Source> list();

 private:
  [[nodiscard]] static std::string line_for(const Source& source);
  void read();

  std::shared_ptr<const sources::Playlist> gallery_;
  std::vector<std::string> lines_;  // each a demo's number, a tab and its path; or a title of the gallery
};

}  // namespace fragplay::viewer
