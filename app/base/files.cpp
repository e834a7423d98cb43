#include "base/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#ifdef _WIN32
#include <windows.h>
#endif

#include "base/error.h"

namespace fragplay {
namespace {

#ifdef _WIN32
std::string follow_links(const std::string& path) { return path; }
bool replace_file(const std::string& from, const std::string& to) {
  errno = EACCES;
  return MoveFileExA(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
}
#else
std::string follow_links(const std::string& path) {
  const std::unique_ptr<char, decltype(&std::free)> real(realpath(path.c_str(), nullptr), &std::free);
  return real ? real.get() : path;
}
bool replace_file(const std::string& from, const std::string& to) { return std::rename(from.c_str(), to.c_str()) == 0; }
#endif

// Beside the destination, since a rename cannot cross file systems, and short, since the final name may be the longest
// that is allowed.
std::string unique_sibling(const std::string& path) {
  static std::atomic<unsigned> count{0};
  return path.substr(0, path.find_last_of('/') + 1) + ".fragplay-" + std::to_string(getpid()) + "-" +
         std::to_string(count++) + ".part";
}

}  // namespace

Bytes read_file(const std::string& path) {
  const auto failure = [&] {
    return Error(path, std::string("cannot be read: ") + std::strerror(errno), "check the path and its permissions");
  };
  const FileHandle file(std::fopen(path.c_str(), "rb"));
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0) throw failure();

  // A pipe tells no size, so read until a read comes short.
  Bytes bytes(static_cast<std::size_t>(status.st_size) + 1);
  std::size_t filled = 0;
  while ((filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, file.get())) == bytes.size()) {
    bytes.resize(2 * filled);
  }
  if (std::ferror(file.get())) throw failure();
  bytes.resize(filled);
  return bytes;
}

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)), destination_(follow_links(path_)) {
  struct stat status {};
  const bool exists = stat(destination_.c_str(), &status) == 0;
  replaces_ = !exists || S_ISREG(status.st_mode);
  if (exists && access(destination_.c_str(), W_OK) != 0) fail();
  working_path_ = replaces_ ? unique_sibling(destination_) : destination_;
  file_.reset(std::fopen(working_path_.c_str(), "wb"));
  if (!file_) fail();
  if (exists && replaces_) chmod(working_path_.c_str(), status.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
  file_.reset();
  if (replaces_) std::remove(working_path_.c_str());
}

void AtomicFile::write(ByteView bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void AtomicFile::make_executable() {
  struct stat status {};
  if (!replaces_) return;
  if (stat(working_path_.c_str(), &status) != 0) fail();
  const auto readers = status.st_mode & 0444;
  if (chmod(working_path_.c_str(), (status.st_mode & 0777) | readers >> 2) != 0) fail();
}

void AtomicFile::commit() {
  if (std::fclose(file_.release()) != 0) fail();
  if (replaces_ && !replace_file(working_path_, destination_)) fail();
  replaces_ = false;
}

void AtomicFile::fail() const {
  const bool full = errno == ENOSPC || errno == EFBIG;
  throw Error(path_, std::string("cannot be written: ") + std::strerror(errno),
              full ? "free some space, or write to another disk" : "name a file in a folder that you may write to");
}

void write_file(const std::string& path, ByteView bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace fragplay
