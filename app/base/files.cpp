#include "base/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "base/file_system.h"
#include "base/limits.h"

namespace fragplay {
namespace {

Error unreadable(const std::string& path) {
  return {path, std::string("cannot be read: ") + std::strerror(errno), "check the path and its permissions"};
}

Error too_long(const std::string& path, std::size_t limit) {
  return {path, "is past the limit of " + std::to_string(limit / limits::kMiB) + " MiB", "name a smaller file"};
}

// Beside the destination, since a rename cannot cross file systems, and short, since the final name may be the longest
// that is allowed. The name may be taken: machines that share a folder can have the same process numbers.
std::FILE* create_sibling(const std::string& destination, std::string& path) {
  static std::atomic<unsigned> count{0};
  const std::string start = file_system::folder_part(destination) + ".fragplay-" + std::to_string(getpid()) + "-";
  while (true) {
    path = start + std::to_string(count++) + ".part";
    if (const int descriptor = file_system::create_new(path); descriptor >= 0) return fdopen(descriptor, "wb");
    if (errno != EEXIST) return nullptr;
  }
}

}  // namespace

bool lies_within(const std::string& path, const std::string& folder) {
  const std::string real_folder = file_system::follow_links(folder);
  return (file_system::follow_links(path) + "/").starts_with(real_folder == "/" ? "/" : real_folder + "/");
}

void refuse_unless_plain(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode)) return;
  throw Error(path, S_ISDIR(status.st_mode) ? "is a folder" : "is a pipe or a device", "name a plain file");
}

Bytes read_file(const std::string& path, std::size_t most_bytes) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) throw unreadable(path);
  if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)) throw Error(path, "is a device", "name a file");
  const auto size = static_cast<std::size_t>(status.st_size);
  const std::size_t limit = std::min(most_bytes, size == 0 ? limits::kPipedBytes : limits::kFileBytes);
  if (size > limit) throw too_long(path, limit);
  const FileHandle file(std::fopen(path.c_str(), "rb"));
  if (!file) throw unreadable(path);

  // A pipe tells no size, so read until a read comes short.
  Bytes bytes(size + 1);
  std::size_t filled = 0;
  while ((filled += std::fread(bytes.data() + filled, 1, bytes.size() - filled, file.get())) == bytes.size()) {
    if (filled > limit) throw too_long(path, limit);
    bytes.resize(2 * filled < limit ? 2 * filled : limit + 1);
  }
  if (std::ferror(file.get())) throw unreadable(path);
  bytes.resize(filled);
  return bytes;
}

AtomicFile::AtomicFile(std::string path)
    : path_(std::move(path)), destination_(file_system::follow_links(path_)), working_path_(destination_) {
  struct stat status {};
  const bool exists = stat(destination_.c_str(), &status) == 0;
  replaces_ = !exists || S_ISREG(status.st_mode);
  if (exists && access(destination_.c_str(), W_OK) != 0) fail();
  file_.reset(replaces_ ? create_sibling(destination_, working_path_) : std::fopen(destination_.c_str(), "wb"));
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
  if (replaces_ && !file_system::replace(working_path_, destination_)) fail();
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
