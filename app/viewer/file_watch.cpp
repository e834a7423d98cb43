#include "viewer/file_watch.h"

#include <sys/stat.h>

#include <utility>

namespace fragplay::viewer {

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

bool FileWatch::settled_change() {
  bool changed = false;
  bool settled = true;
  for (auto& [path, stamps] : files_) {
    const Stamp now = stamp_of(path);
    settled = std::exchange(stamps.latest, now) == now && settled;
    changed = changed || now != stamps.first;
  }
  return changed && settled;
}

}  // namespace fragplay::viewer
