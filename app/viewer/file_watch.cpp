#include "viewer/file_watch.h"

#include <sys/stat.h>

#include <utility>

namespace fragplay::viewer {

FileWatch::FileWatch() {
  std::error_code ignored;
  working_folder_ = std::filesystem::current_path(ignored);
}

FileWatch::Stamp FileWatch::stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  // A folder's times change with every screenshot and editor's backup in it, and a pipe cannot be read twice.
  if (!S_ISREG(status.st_mode)) return {1};
  return {1, static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

void FileWatch::add(const std::string& path) {
  const Stamp stamp = stamp_of(path);
  files_.emplace(path, Stamps{stamp, stamp});
}

void FileWatch::restart() {
  for (auto& [path, stamps] : files_) stamps.first = stamps.latest = stamp_of(path);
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
    const Stamp stamp = stamp_of(path);
    settled = std::exchange(stamps.latest, stamp) == stamp && settled;
    changed = changed || stamp != stamps.first;
    gone = gone || (stamp == Stamp{} && stamps.first != Stamp{});
  }
  gone_since_ = gone ? std::optional(gone_since_.value_or(now)) : std::nullopt;
  return changed && settled && (!gone_since_ || now - *gone_since_ >= kGraceSeconds);
}

}  // namespace fragplay::viewer
