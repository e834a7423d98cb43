#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>

#include "base/file_system.h"

namespace fragplay::file_system {

std::string folder_part(const std::string& path) { return path.substr(0, path.find_last_of("/\\:") + 1); }

std::string follow_links(const std::string& path) { return path; }

std::optional<FileId> id_of(const std::string& path) {
  constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE file = CreateFileA(path.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  BY_HANDLE_FILE_INFORMATION facts{};
  const bool known = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
  CloseHandle(file);
  if (!known) return std::nullopt;
  return FileId{facts.dwVolumeSerialNumber, std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow};
}

int create_new(const std::string& path) {
  return _open(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
}

bool replace(const std::string& from, const std::string& to) {
  errno = EACCES;
  return MoveFileExA(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
}

}  // namespace fragplay::file_system
