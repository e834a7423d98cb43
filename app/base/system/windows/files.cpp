#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/system/files.h"
#include "base/system/windows/handles.h"

namespace fragplay::system {
namespace {

bool is_separator(char c) { return c == '/' || c == '\\'; }

Handle open_to_inspect(const std::string& path) {
  constexpr DWORD kFoldersToo = FILE_FLAG_BACKUP_SEMANTICS;
  return own(CreateFileA(path.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING, kFoldersToo, nullptr));
}

}  // namespace

std::string folder_part(const std::string& path) { return path.substr(0, path.find_last_of("/\\:") + 1); }

bool is_absolute(const std::string& path) { return is_separator(path[0]) || (path.size() > 1 && path[1] == ':'); }

// Two separators, or the \??\ by which a name goes straight to the kernel.
bool is_network_path(const std::string& path) {
  return is_separator(path[0]) && (is_separator(path[1]) || path[1] == '?');
}

std::string follow_links(const std::string& path) {
  const Handle file = open_to_inspect(path);
  std::string real(32768, '\0');
  const DWORD length =
      file ? GetFinalPathNameByHandleA(file.get(), real.data(), static_cast<DWORD>(real.size()), 0) : 0;
  if (length == 0 || length >= real.size()) {
    // Some drivers, such as those of RAM disks, cannot tell. No ".." may be left even so.
    if (!file || !_fullpath(real.data(), path.c_str(), real.size())) return path;
  }
  real.resize(real.find('\0'));
  std::ranges::replace(real, '\\', '/');
  if (real.starts_with("//?/UNC/")) return "/" + real.substr(7);
  return real.substr(real.starts_with("//?/") ? 4 : 0);
}

std::optional<FileStatus> status_of(const std::string& path) {
  using Kind = FileStatus::Kind;
  const Handle opened = open_to_inspect(path);
  HANDLE file = opened.get();
  if (!file) {
    errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
    return std::nullopt;
  }
  if (GetFileType(file) == FILE_TYPE_PIPE) return FileStatus{Kind::pipe};
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) return FileStatus{Kind::device};
  if (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) return FileStatus{Kind::folder};
  return FileStatus{.id = {facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow)},
                    .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
                    .change_stamp = static_cast<std::int64_t>(ticks_of(facts.ftLastWriteTime))};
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
