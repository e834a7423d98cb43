#include "base/system/child.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/system/files.h"
#include "base/system/process.h"
#include "base/system/windows/handles.h"

namespace fragplay::system {
namespace {

constexpr DWORD kPipeBytes = 1 << 20;  // video frames are large

[[noreturn]] void cannot_start() {
  throw Error("", fmt::format("cannot start another program: Windows error {}", GetLastError()),
              "close some programs, and check that the folder for temporary files has room");
}

Handle checked(HANDLE handle) {
  Handle owned = own(handle);
  if (!owned) cannot_start();
  return owned;
}

std::string unique_name() {
  static std::atomic<unsigned> count{0};
  return fmt::format("fragplay-{}-{}-{}", process_id(), GetTickCount64(), count++);
}

// It stays in memory if there is room, and is gone with its last handle.
Handle create_temporary_file() {
  std::array<char, 4 * MAX_PATH> folder{};
  GetTempPathA(folder.size(), folder.data());
  return checked(CreateFileA((folder.data() + unique_name()).c_str(), GENERIC_READ | GENERIC_WRITE, kShareAll, nullptr,
                             CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

// Only a named pipe can be waited for with a timeout. Returns the child's end.
Handle open_pipe(Handle& our_end, DWORD our_access) {
  const std::string name = R"(\\.\pipe\)" + unique_name();
  our_end = checked(CreateNamedPipeA(name.c_str(), our_access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                     PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr));
  const DWORD access = FILE_READ_ATTRIBUTES | (our_access == PIPE_ACCESS_INBOUND ? GENERIC_WRITE : GENERIC_READ);
  return checked(CreateFileA(name.c_str(), access, 0, nullptr, OPEN_EXISTING, 0, nullptr));
}

// Empty if there is none. The working folder is not searched: it may be a stranger's.
std::string find_program(const std::string& name) {
  if (!folder_part(name).empty()) return name;
  const char* const path = std::getenv("PATH");
  const std::string folders = folder_part(own_path()) + ";" + (path ? path : "");
  std::array<char, 4 * MAX_PATH> found{};
  const DWORD length = SearchPathA(folders.c_str(), name.c_str(), ".exe", found.size(), found.data(), nullptr);
  return {found.data(), length < found.size() ? length : 0};
}

// Suspended, with no console window, and with these as its standard streams and only handles.
PROCESS_INFORMATION create_process(const std::vector<std::string>& command, std::array<HANDLE, 3> streams) {
  for (HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
  std::vector<char> attributes(bytes);
  STARTUPINFOEXA start{.StartupInfo = {.cb = sizeof start,
                                       .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                                       .hStdInput = streams[0],
                                       .hStdOutput = streams[1],
                                       .hStdError = streams[2]},
                       .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &bytes);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &streams, sizeof streams,
                            nullptr, nullptr);
  PROCESS_INFORMATION made{};
  std::string line = command_line_of(command);
  const bool started = CreateProcessA(find_program(command.front()).c_str(), line.data(), nullptr, nullptr, TRUE,
                                      CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                                      nullptr, &start.StartupInfo, &made);
  const DWORD failure = GetLastError();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  if (started) return made;
  throw Error("", fmt::format("{} cannot be started: Windows error {}", command.front(), failure),
              fmt::format("put {}.exe beside fragplay, or on the PATH", command.front()));
}

DWORD piece_of(std::size_t bytes) { return static_cast<DWORD>(std::min<std::size_t>(bytes, kPipeBytes)); }

}  // namespace

std::string command_line_of(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;  // which count double only before a quotation mark
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

bool is_installed(const std::string& program) { return !find_program(program).empty(); }

struct MemoryFile::State {
  Handle file = create_temporary_file();
};

const char* const MemoryFile::kPath = "fd:";  // standard input, in which ffmpeg 6 and later can seek

MemoryFile::MemoryFile(ByteView content) : state_(std::make_unique<State>()) {
  for (DWORD written = 0; !content.empty(); content = content.subspan(written)) {
    if (!WriteFile(state_->file.get(), content.data(), piece_of(content.size()), &written, nullptr)) cannot_start();
  }
}

MemoryFile::~MemoryFile() = default;

struct Child::State {
  WhileWaiting while_waiting;
  Handle job = create_job();
  Handle transferred = checked(CreateEventA(nullptr, TRUE, FALSE, nullptr));
  Handle messages = create_temporary_file();
  Handle input, output, process;

  void await(HANDLE object) const {
    for (int ticks = 1; WaitForSingleObject(object, kTickMilliseconds) == WAIT_TIMEOUT; ++ticks) {
      if (while_waiting) while_waiting(ticks * kTickMilliseconds / 1000.0);
    }
  }

  // `start` is ReadFile or WriteFile. Empty once the pipe is broken.
  template <class Start, class Byte>
  std::optional<DWORD> transfer(Start start, HANDLE pipe, std::span<Byte> bytes) const {
    OVERLAPPED call{.hEvent = transferred.get()};
    DWORD count = 0;
    if (!start(pipe, bytes.data(), piece_of(bytes.size()), nullptr, &call) && GetLastError() != ERROR_IO_PENDING)
      return {};
    try {
      await(call.hEvent);
    } catch (...) {
      CancelIoEx(pipe, &call);
      GetOverlappedResult(pipe, &call, &count, TRUE);  // Until then, the system may use `bytes`.
      throw;
    }
    return GetOverlappedResult(pipe, &call, &count, TRUE) ? std::optional(count) : std::nullopt;
  }
};

Child::Child(const std::vector<std::string>& command, const MemoryFile* input, WhileWaiting while_waiting)
    : state_(std::make_unique<State>()) {
  state_->while_waiting = std::move(while_waiting);
  const Handle child_input = input ? checked(ReOpenFile(input->state_->file.get(), GENERIC_READ, kShareAll, 0))
                                   : open_pipe(state_->input, PIPE_ACCESS_OUTBOUND);
  const Handle child_output = open_pipe(state_->output, PIPE_ACCESS_INBOUND);
  const PROCESS_INFORMATION made =
      create_process(command, {child_input.get(), child_output.get(), state_->messages.get()});
  state_->process = own(made.hProcess);
  AssignProcessToJobObject(state_->job.get(), made.hProcess);
  ResumeThread(own(made.hThread).get());
}

// Only once it has gone can a file that it wrote be removed.
Child::~Child() {
  TerminateProcess(state_->process.get(), 1);
  WaitForSingleObject(state_->process.get(), INFINITE);
}

std::size_t Child::write_some(ByteView bytes) {
  return state_->input ? state_->transfer(WriteFile, state_->input.get(), bytes).value_or(0) : 0;
}

std::size_t Child::read_some(std::span<std::uint8_t> bytes) {
  std::optional<DWORD> count = 0;
  // An empty write reaches the reader too, and is not the end.
  while (count == 0U) count = state_->transfer(ReadFile, state_->output.get(), bytes);
  return count.value_or(0);
}

void Child::close_input() { state_->input.reset(); }

int Child::await_exit() {
  state_->await(state_->process.get());
  DWORD status = 1;
  GetExitCodeProcess(state_->process.get(), &status);
  return static_cast<int>(status);
}

std::string Child::messages(std::size_t most_bytes) const {
  HANDLE file = state_->messages.get();
  LARGE_INTEGER size{};
  GetFileSizeEx(file, &size);
  std::string text(std::min<std::size_t>(size.QuadPart, most_bytes), '\0');
  SetFilePointerEx(file, {.QuadPart = -std::ssize(text)}, nullptr, FILE_END);
  DWORD count = 0;
  ReadFile(file, text.data(), static_cast<DWORD>(text.size()), &count, nullptr);
  return text.substr(0, count);
}

double Child::cpu_seconds() const { return cpu_seconds_of(state_->process.get()); }

}  // namespace fragplay::system
