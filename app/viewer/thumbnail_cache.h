#pragma once

#include <map>

#include "viewer/source.h"
#include "viewer/user_files.h"
#include "window/picture.h"

namespace fragplay::viewer {

struct Thumbnail {
  window::Picture picture;  // empty if there is a problem
  std::string problem;
  Credits credits;
};

// Keeps thumbnails from run to run, each for as long as the files that it was made from stay as they are.
class ThumbnailCache {
 public:
  using Versions = std::map<std::string, std::string>;  // by path; also of files that were looked for in vain

  explicit ThumbnailCache(const sources::LoadOptions& options);

  [[nodiscard]] std::optional<Thumbnail> find(const Source& source, Size size) const;
  void keep(const Source& source, const Thumbnail& thumbnail, const Versions& made_from);

 private:
  [[nodiscard]] std::string key_for(const Source& source, Size size) const;

  Cache cache_;
  std::string setting_;  // all else that a picture depends on
};

}  // namespace fragplay::viewer
