#include "base/system/process.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <thread>

#include "base/error.h"

namespace fragplay::system {
namespace {

std::atomic<bool> interrupt_came{false};

// Returns whether the process lives on.
BOOL WINAPI note_interrupt(DWORD /*event*/) { return !interrupt_came.exchange(true); }

bool is_connected(DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

}  // namespace

std::string own_path() {
  std::string path(32768, '\0');
  path.resize(GetModuleFileNameA(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

int usable_cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

std::uint64_t physical_memory_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

std::tm local_time(std::time_t time) {
  std::tm local{};
  localtime_s(&local, &time);
  return local;
}

void connect_terminal() {
  const bool has_output = is_connected(STD_OUTPUT_HANDLE);
  const bool has_errors = is_connected(STD_ERROR_HANDLE);
  const bool attached = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  if (attached && !has_output) std::freopen("CONOUT$", "w+", stdout);
  if (attached && !has_errors) std::freopen("CONOUT$", "w+", stderr);
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  // Lines end as on other systems. Only a console that was opened here needs the carriage returns.
  if (has_output) prepare_raw_output();
  if (has_errors) _setmode(_fileno(stderr), _O_BINARY);
  if (!attached) return;
  static const UINT kShellsCodePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(kShellsCodePage); });
}

// _isatty() would take NUL for one.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

void report_failure(const std::string& message) {
  print_message(message);
  if (!is_connected(STD_ERROR_HANDLE)) MessageBoxA(nullptr, printable(message).c_str(), "fragplay", MB_ICONERROR);
}

void prepare_raw_output() { _setmode(_fileno(stdout), _O_BINARY); }

bool write_raw_output(std::span<const ByteView> pieces) {
  const auto write = [](ByteView piece) { return std::fwrite(piece.data(), 1, piece.size(), stdout) == piece.size(); };
  return std::ranges::all_of(pieces, write) && std::fflush(stdout) == 0;
}

void catch_interrupts() { SetConsoleCtrlHandler(note_interrupt, TRUE); }

bool interrupted() { return interrupt_came; }

// Windows stops the other threads before it tells any library that the process ends.
void skip_exit_handlers() {}

}  // namespace fragplay::system
