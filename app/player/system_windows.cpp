#include <windows.h>

#include <cstdio>

#include "base/error.h"
#include "player/system.h"

namespace fragplay::player {
namespace {

bool is_connected(DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

}  // namespace

std::string own_path() {
  std::string path(32768, '\0');
  path.resize(GetModuleFileNameA(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

void connect_terminal() {
  const bool has_output = is_connected(STD_OUTPUT_HANDLE);
  const bool has_errors = is_connected(STD_ERROR_HANDLE);
  if ((has_output && has_errors) || !AttachConsole(ATTACH_PARENT_PROCESS)) return;
  if (!has_output) std::freopen("CONOUT$", "w", stdout);
  if (!has_errors) std::freopen("CONOUT$", "w", stderr);
}

void report_failure(const std::string& message) {
  print_message(message);
  if (!is_connected(STD_ERROR_HANDLE)) MessageBoxA(nullptr, printable(message).c_str(), "fragplay", MB_ICONERROR);
}

}  // namespace fragplay::player
