#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>

#include "base/bytes.h"
#include "base/system/files.h"

// Paths here are strings, because <filesystem> would bring iostreams into the standalone player.
namespace fragplay {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

// Told the path of each file before it is looked for, so also of one that is missing or at fault. It may throw.
using FileObserver = std::function<void(const std::string&)>;

// Whether `path` is `folder` or lies below it, once links and ".." are followed. Both must exist.
[[nodiscard]] bool lies_within(const std::string& path, const std::string& folder);

// Empty unless `path` leads to a plain file.
[[nodiscard]] std::optional<system::FileStatus> plain_file_status(const std::string& path);

// Throws Error if `path` leads to a folder, a pipe or a device. One that a file names could else be read for ever.
void refuse_unless_plain(const std::string& path);

// Throws Error, also for a device, and for more than `most_bytes` or the limits for any file or pipe.
[[nodiscard]] Bytes read_file(const std::string& path, std::size_t most_bytes = SIZE_MAX);

// A file that takes its final name only when commit() succeeds. Until then, and after any failure, whatever had that
// name stays as it was. A device or a pipe cannot be replaced, so it is written directly.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  // Closes it, and returns where the content lies until commit(), for another to write in place of write().
  [[nodiscard]] const std::string& hand_over();
  void write(ByteView bytes);
  void make_executable();
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string path_;         // as the user gave it
  std::string destination_;  // with links followed, so that a link stays a link
  std::string working_path_;
  FileHandle file_;
  bool replaces_ = true;
};

// Writes a whole file through AtomicFile.
void write_file(const std::string& path, ByteView bytes);

}  // namespace fragplay
