#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>
#include <cstdlib>
#include <memory>

#include "base/system/files.h"

namespace fragplay::system {
namespace {

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

}  // namespace

std::string folder_part(const std::string& path) { return path.substr(0, path.find_last_of("/\\:") + 1); }

std::string follow_links(const std::string& path) { return path; }

std::optional<FileStatus> status_of(const std::string& path) {
  using Kind = FileStatus::Kind;
  constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  constexpr DWORD kFoldersToo = FILE_FLAG_BACKUP_SEMANTICS;
  HANDLE file = CreateFileA(path.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING, kFoldersToo, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
    return std::nullopt;
  }
  const std::unique_ptr<void, decltype(&CloseHandle)> opened(file, CloseHandle);
  if (GetFileType(file) == FILE_TYPE_PIPE) return FileStatus{Kind::pipe};
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) return FileStatus{Kind::device};
  if (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) return FileStatus{Kind::folder};
  const FILETIME written = facts.ftLastWriteTime;
  return FileStatus{.id = {facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow)},
                    .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
                    .change_stamp = static_cast<std::int64_t>(joined(written.dwHighDateTime, written.dwLowDateTime))};
}

bool is_writable(const std::string& path) { return _access(path.c_str(), W_OK) == 0; }

std::FILE* create_new(const std::string& path) {
  const int descriptor = _open(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

// A file takes its permissions from its folder, and is a program by its name.
void copy_permissions(const std::string& /*from*/, const std::string& /*to*/) {}
bool make_executable(const std::string& /*path*/) { return true; }

bool replace(const std::string& from, const std::string& to) {
  errno = EACCES;
  return MoveFileExA(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
}

std::string path_of(UserFolder folder) {
  const char* const path = std::getenv(folder == UserFolder::home ? "USERPROFILE" : "LOCALAPPDATA");
  return path ? path : "";
}

}  // namespace fragplay::system
