#include "base/system/child.h"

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
#include <optional>
#include <utility>

#include "base/error.h"

namespace fragplay::system {
namespace {

constexpr int kPipeBytes = 1 << 20;  // the most that an ordinary user gets; video frames are large

class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_ = -1;
};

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

struct MemoryFile::State {
  Descriptor file;
};

const char* const MemoryFile::kPath = "/dev/stdin";  // Opening it again gives a position of its own.

MemoryFile::MemoryFile(ByteView content) : state_(std::make_unique<State>()) {
  Descriptor& file = state_->file;
  file.reset(checked_call(memfd_create("input", MFD_CLOEXEC)));
  while (!content.empty()) {
    content = content.subspan(checked_call(static_cast<int>(write(file.get(), content.data(), content.size()))));
  }
}

MemoryFile::~MemoryFile() = default;

struct Child::State {
  WhileWaiting while_waiting;
  Descriptor input, output, messages;
  pid_t pid = 0;
  std::optional<int> status;

  void await_ready(const Descriptor& pipe, short event) const {
    pollfd wanted{pipe.get(), event};
    for (int ticks = 1; poll(&wanted, 1, kTickMilliseconds) <= 0; ++ticks) {
      if (while_waiting) while_waiting(ticks * kTickMilliseconds / 1000.0);
    }
  }
};

Child::Child(const std::vector<std::string>& command, const MemoryFile* input, WhileWaiting while_waiting)
    : state_(std::make_unique<State>()) {
  state_->while_waiting = std::move(while_waiting);
  Descriptor child_input, child_output;
  if (!input) {
    open_pipe(child_input, state_->input);
    fcntl(state_->input.get(), F_SETFL, O_NONBLOCK);
  }
  open_pipe(state_->output, child_output);
  state_->messages.reset(checked_call(memfd_create("messages", MFD_CLOEXEC)));

  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, (input ? input->state_->file : child_input).get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, child_output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, state_->messages.get(), STDERR_FILENO);
  const int failure = posix_spawnp(&state_->pid, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw Error("", command.front() + " cannot be started: " + std::strerror(failure),
                "install " + command.front() + ", and check that it is on the PATH");
  }
}

Child::~Child() {
  if (state_->status) return;
  kill(state_->pid, SIGKILL);
  while (waitpid(state_->pid, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::size_t Child::write_some(ByteView bytes) {
  if (state_->input.get() < 0) return 0;
  state_->await_ready(state_->input, POLLOUT);
  return std::max<ssize_t>(write_without_signal(state_->input, bytes), 0);
}

std::size_t Child::read_some(std::span<std::uint8_t> bytes) {
  state_->await_ready(state_->output, POLLIN);
  return std::max<ssize_t>(read(state_->output.get(), bytes.data(), bytes.size()), 0);
}

void Child::close_input() { state_->input.reset(); }

// A child that has closed its output is nearly always about to end.
int Child::await_exit() {
  std::optional<int>& status = state_->status;
  if (status) return *status;
  int raw = 0;
  for (int milliseconds = 1; waitpid(state_->pid, &raw, WNOHANG) == 0; ++milliseconds) {
    poll(nullptr, 0, 1);
    if (state_->while_waiting && milliseconds % kTickMilliseconds == 0) state_->while_waiting(milliseconds / 1000.0);
  }
  return status.emplace(WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw));
}

std::string Child::messages(std::size_t most_bytes) const {
  struct stat file{};
  fstat(state_->messages.get(), &file);
  const off_t kept = std::min(file.st_size, static_cast<off_t>(most_bytes));
  std::string text(static_cast<std::size_t>(kept), '\n');
  return pread(state_->messages.get(), text.data(), text.size(), file.st_size - kept) < 0 ? "" : text;
}

double Child::cpu_seconds() const {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(state_->pid, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace fragplay::system
