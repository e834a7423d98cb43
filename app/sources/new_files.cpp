#include "sources/new_files.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/files.h"
#include "sources/readers.h"

namespace fragplay::sources {
namespace {

Error cannot_write(const Path& path, const std::string& reason) {
  return {path, "cannot be written: " + reason, "name a folder that you may write to, on a disk with room"};
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): each path has been converted before.
NewFiles::~NewFiles() {
  std::error_code unknown;
  std::for_each(made_.rbegin(), made_.rend(), [&](const Path& path) { remove(path.for_library(), unknown); });
}

void NewFiles::write(const Path& folder, const FolderFiles& files) {
  // The project file comes last, so that a folder cut short is not taken for a whole project.
  for (const bool last : {false, true}) {
    for (const auto& [name, bytes] : files) {
      if ((name == kProjectFile) == last) write_file(folder / name, bytes);
    }
  }
}

void NewFiles::make_folders(const Path& folder) {
  if (folder.empty() || is_folder(folder)) return;
  if (folder.parent_path() != folder) make_folders(folder.parent_path());
  std::error_code failure;
  if (create_directory(folder.for_library(), failure)) made_.push_back(folder);
  if (failure) throw cannot_write(folder, failure.message());
}

void NewFiles::write_file(const Path& path, const Bytes& bytes) {
  make_folders(path.parent_path());
  FileHandle file(system::create_new(path));  // which follows no link, either
  if (!file && errno == EEXIST) {
    throw Error(path, "exists already, and is not written over", "name a new folder");
  }
  if (!file) throw cannot_write(path, std::strerror(errno));
  made_.push_back(path);
  const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
  if (!written || std::fclose(file.release()) != 0) throw cannot_write(path, std::strerror(errno));
}

}  // namespace fragplay::sources
