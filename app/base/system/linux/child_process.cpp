#include "base/system/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>

#include "base/error.h"

namespace fragplay {
namespace {

constexpr int kPipeBytes = 1 << 20;  // the most that an ordinary user gets; video frames are large
constexpr off_t kKeptMessageBytes = 16384;
// Counting ticks rather than reading a clock, a wait does not take a suspended process for a stalled one.
constexpr int kTickMilliseconds = 100;

int checked_call(int result) {
  if (result < 0) {
    throw Error("", std::string("cannot start another program: ") + std::strerror(errno), "close some programs");
  }
  return result;
}

void open_pipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  checked_call(pipe2(ends.data(), O_CLOEXEC));
  reader.reset(ends[0]);
  writer.reset(ends[1]);
  fcntl(writer.get(), F_SETPIPE_SZ, kPipeBytes);
}

// As write(2), but a pipe that nobody reads is only a failure.
ssize_t write_without_signal(const Descriptor& pipe, ByteView bytes) {
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  const ssize_t written = write(pipe.get(), bytes.data(), bytes.size());
  const timespec at_once{};
  if (written < std::ssize(bytes)) sigtimedwait(&broken_pipe, nullptr, &at_once);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return written;
}

}  // namespace

bool is_installed(const std::string& program) {
  const char* path = std::getenv("PATH");
  for (std::string_view rest = path ? path : "/bin:/usr/bin"; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    if (access((std::string(folder.empty() ? "." : folder) + "/" + program).c_str(), X_OK) == 0) return true;
    rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
  }
  return false;
}

void Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

const char* const MemoryFile::kPath = "/dev/stdin";

MemoryFile::MemoryFile(ByteView content) {
  reset(checked_call(memfd_create("input", MFD_CLOEXEC)));
  while (!content.empty()) {
    content = content.subspan(checked_call(static_cast<int>(write(get(), content.data(), content.size()))));
  }
}

ChildProcess::ChildProcess(const Arguments& command, WhileWaiting while_waiting)
    : while_waiting_(std::move(while_waiting)) {
  Descriptor child_end;
  open_pipe(child_end, input_);
  fcntl(input_.get(), F_SETFL, O_NONBLOCK);
  start(command, child_end);
}

ChildProcess::ChildProcess(const Arguments& command, const MemoryFile& input, WhileWaiting while_waiting)
    : while_waiting_(std::move(while_waiting)) {
  start(command, input);
}

ChildProcess::~ChildProcess() {
  if (status_) return;
  kill(pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void ChildProcess::start(const Arguments& command, const Descriptor& input) {
  Descriptor child_output;
  open_pipe(output_, child_output);
  messages_.reset(checked_call(memfd_create("messages", MFD_CLOEXEC)));

  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, child_output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages_.get(), STDERR_FILENO);
  const int failure = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw Error("", command.front() + " cannot be started: " + std::strerror(failure),
                "install " + command.front() + ", and check that it is on the PATH");
  }
}

void ChildProcess::await_ready(const Descriptor& pipe, short event) const {
  pollfd wanted{pipe.get(), event};
  for (int ticks = 1; poll(&wanted, 1, kTickMilliseconds) <= 0; ++ticks) {
    if (while_waiting_) while_waiting_(ticks * kTickMilliseconds / 1000.0);
  }
}

bool ChildProcess::write(ByteView bytes) {
  while (!bytes.empty() && input_.get() >= 0) {
    await_ready(input_, POLLOUT);
    const ssize_t written = write_without_signal(input_, bytes);
    if (written < 0) break;
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
  return bytes.empty();
}

std::size_t ChildProcess::read(std::span<std::uint8_t> bytes) {
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    await_ready(output_, POLLIN);
    const ssize_t count = ::read(output_.get(), bytes.data() + filled, bytes.size() - filled);
    if (count <= 0) break;
    filled += static_cast<std::size_t>(count);
  }
  return filled;
}

bool ChildProcess::read_rest(Bytes& bytes, std::size_t most) {
  while (bytes.size() <= most) {
    const std::size_t filled = bytes.size();
    const std::size_t wanted = std::min<std::size_t>(kPipeBytes, most - filled + 1);
    bytes.resize(filled + wanted);
    bytes.resize(filled + read(std::span(bytes).subspan(filled)));
    if (bytes.size() < filled + wanted) return true;
  }
  return false;
}

double ChildProcess::cpu_seconds() const {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(pid_, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// A child that has closed its output is nearly always about to end.
void ChildProcess::await_exit() {
  int raw = 0;
  for (int milliseconds = 1; waitpid(pid_, &raw, WNOHANG) == 0; ++milliseconds) {
    poll(nullptr, 0, 1);
    if (while_waiting_ && milliseconds % kTickMilliseconds == 0) while_waiting_(milliseconds / 1000.0);
  }
  status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
}

ChildProcess::Outcome ChildProcess::wait() {
  input_.reset();
  for (std::array<std::uint8_t, 4096> unwanted; read(unwanted) != 0;) {
  }
  if (!status_) await_exit();

  struct stat file {};
  fstat(messages_.get(), &file);
  const off_t kept = std::min(file.st_size, kKeptMessageBytes);
  std::string messages(static_cast<std::size_t>(kept), '\n');
  if (pread(messages_.get(), messages.data(), messages.size(), file.st_size - kept) < 0) messages.clear();
  messages.erase(messages.find_last_not_of("\r\n") + 1);
  return {*status_, messages};
}

}  // namespace fragplay
