#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>

#include "base/file_system.h"

namespace fragplay::file_system {

std::string folder_part(const std::string& path) { return path.substr(0, path.find_last_of("/\\:") + 1); }

std::string follow_links(const std::string& path) { return path; }

int create_new(const std::string& path) {
  return _open(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
}

bool replace(const std::string& from, const std::string& to) {
  errno = EACCES;
  return MoveFileExA(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
}

}  // namespace fragplay::file_system
