#include "base/files.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/system/process.h"

namespace fragplay {
namespace {

using FileKind = system::FileStatus::Kind;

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
  const std::string start =
      system::folder_part(destination) + ".fragplay-" + std::to_string(system::process_id()) + "-";
  while (true) {
    path = start + std::to_string(count++) + ".part";
    if (std::FILE* const file = system::create_new(path)) return file;
    if (errno != EEXIST) return nullptr;
  }
}

}  // namespace

bool lies_within(const std::string& path, const std::string& folder) {
  const std::string real_folder = system::follow_links(folder);
  return (system::follow_links(path) + "/").starts_with(real_folder.ends_with('/') ? real_folder : real_folder + "/");
}

std::optional<system::FileStatus> plain_file_status(const std::string& path) {
  if (path.contains('\0')) return std::nullopt;
  const auto status = system::status_of(path);
  return status && status->kind == FileKind::plain ? status : std::nullopt;
}

void refuse_unless_plain(const std::string& path) {
  const auto status = system::status_of(path);
  if (!status || status->kind == FileKind::plain) return;
  throw Error(path, status->kind == FileKind::folder ? "is a folder" : "is a pipe or a device", "name a plain file");
}

Bytes read_file(const std::string& path, std::size_t most_bytes) {
  const auto status = system::status_of(path);
  if (!status) throw unreadable(path);
  if (status->kind == FileKind::folder) throw Error(path, "is a folder", "name a file");
  if (status->kind == FileKind::device) throw Error(path, "is a device", "name a file");
  const auto size = static_cast<std::size_t>(status->size);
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
    : path_(std::move(path)), destination_(system::follow_links(path_)), working_path_(destination_) {
  const auto existing = system::status_of(destination_);
  replaces_ = !existing || existing->kind == FileKind::plain;
  if (existing && !system::is_writable(destination_)) fail();
  file_.reset(replaces_ ? create_sibling(destination_, working_path_) : std::fopen(destination_.c_str(), "wb"));
  if (!file_) fail();
  if (existing && replaces_) system::copy_permissions(destination_, working_path_);
}

AtomicFile::~AtomicFile() {
  file_.reset();
  if (replaces_) std::remove(working_path_.c_str());
}

const std::string& AtomicFile::hand_over() {
  if (replaces_) file_.reset();  // Windows would not let it be replaced. A pipe's reader would take that for the end.
  return working_path_;
}

void AtomicFile::write(ByteView bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void AtomicFile::make_executable() {
  if (replaces_ && !system::make_executable(working_path_)) fail();
}

void AtomicFile::commit() {
  if (file_ && std::fclose(file_.release()) != 0) fail();
  if (replaces_ && !system::replace(working_path_, destination_)) fail();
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
