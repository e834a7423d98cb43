#include "viewer/file_watch.h"

#include <utility>

namespace fragplay::viewer {

FileWatch::FileWatch() {
  std::error_code ignored;
  working_folder_ = std::filesystem::current_path(ignored);
}

void FileWatch::add(const std::string& path) {
  const Stamp stamp = system::status_of(path);
  files_.emplace(path, Stamps{stamp, stamp});
}

void FileWatch::restart() {
  for (auto& [path, stamps] : files_) stamps.first = stamps.latest = system::status_of(path);
  gone_since_.reset();
}

// A process stays in a folder that was removed, so its relative paths would never see the one made in its place.
void FileWatch::follow_working_folder() const {
  std::error_code ignored;
  if (!std::filesystem::equivalent(".", working_folder_, ignored)) {
    std::filesystem::current_path(working_folder_, ignored);
  }
}

bool FileWatch::settled_change(double now) {
  follow_working_folder();
  bool changed = false;
  bool settled = true;
  bool gone = false;
  for (auto& [path, stamps] : files_) {
    const Stamp stamp = system::status_of(path);
    settled = settled && stamp == stamps.latest;
    stamps.latest = stamp;
    changed = changed || stamp != stamps.first;
    gone = gone || (!stamp && stamps.first);
  }
  gone_since_ = gone ? std::optional(gone_since_.value_or(now)) : std::nullopt;
  return changed && settled && (!gone_since_ || now - *gone_since_ >= kGraceSeconds);
}

}  // namespace fragplay::viewer
