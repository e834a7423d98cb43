#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "base/system/files.h"

namespace fragplay::system {

std::string folder_part(const std::string& path) { return path.substr(0, path.find_last_of('/') + 1); }

bool is_absolute(const std::string& path) { return path.starts_with('/'); }

bool is_network_path(const std::string& /*path*/) { return false; }

std::string follow_links(const std::string& path) {
  const std::unique_ptr<char, decltype(&std::free)> real(realpath(path.c_str(), nullptr), &std::free);
  return real ? real.get() : path;
}

std::optional<FileStatus> status_of(const std::string& path) {
  using Kind = FileStatus::Kind;
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  if (S_ISDIR(status.st_mode)) return FileStatus{Kind::folder};
  if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)) return FileStatus{Kind::device};
  if (!S_ISREG(status.st_mode)) return FileStatus{Kind::pipe};
  // Unlike the time of modification, this one cannot be set back by the writer.
  const std::int64_t changed = std::int64_t{status.st_ctim.tv_sec} * 1'000'000'000 + status.st_ctim.tv_nsec;
  return FileStatus{Kind::plain, {status.st_dev, status.st_ino}, static_cast<std::uint64_t>(status.st_size), changed};
}

bool is_writable(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

std::FILE* create_new(const std::string& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
}

void copy_permissions(const std::string& from, const std::string& to) {
  struct stat status{};
  if (stat(from.c_str(), &status) == 0) chmod(to.c_str(), status.st_mode & 0777);
}

bool make_executable(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return false;
  const mode_t readers = status.st_mode & 0444;
  return chmod(path.c_str(), (status.st_mode & 0777) | readers >> 2) == 0;
}

bool replace(const std::string& from, const std::string& to) { return std::rename(from.c_str(), to.c_str()) == 0; }

std::string path_of(UserFolder folder) {
  const char* const variable = std::getenv("HOME");
  std::string home = variable ? variable : "";
  if (folder == UserFolder::home) return home;
  const bool cache = folder == UserFolder::cache;
  const char* const chosen = std::getenv(cache ? "XDG_CACHE_HOME" : "XDG_STATE_HOME");
  if (chosen && *chosen == '/') return chosen;
  return home.empty() ? "" : home + (cache ? "/.cache" : "/.local/state");
}

}  // namespace fragplay::system
