#include "base/child_process.h"

#include <fcntl.h>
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

#include "base/error.h"

namespace fragplay {
namespace {

constexpr int kPipeBytes = 1 << 20;  // the most that an ordinary user gets; video frames are large
constexpr off_t kKeptMessageBytes = 16384;

int checked_call(int result) {
  if (result < 0) {
    throw Error("", std::string("cannot start another program: ") + std::strerror(errno), "close some programs");
  }
  return result;
}

bool write_whole(int descriptor, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  return true;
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

void ChildProcess::Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

ChildProcess::ChildProcess(const std::vector<std::string>& command) {
  Descriptor child_end;
  open_pipe(child_end, input_);
  start(command, child_end);
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, ByteView input) {
  Descriptor file;
  file.reset(checked_call(memfd_create("input", MFD_CLOEXEC)));
  checked_call(write_whole(file.get(), input) ? static_cast<int>(lseek(file.get(), 0, SEEK_SET)) : -1);
  start(command, file);
}

ChildProcess::~ChildProcess() {
  if (status_) return;
  kill(pid_, SIGKILL);
  reap();
}

void ChildProcess::open_pipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  checked_call(pipe2(ends.data(), O_CLOEXEC));
  reader.reset(ends[0]);
  writer.reset(ends[1]);
  fcntl(writer.get(), F_SETPIPE_SZ, kPipeBytes);
}

void ChildProcess::start(const std::vector<std::string>& command, const Descriptor& input) {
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

bool ChildProcess::write(ByteView bytes) {
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  const bool written = write_whole(input_.get(), bytes);
  const timespec at_once{};
  if (!written) sigtimedwait(&broken_pipe, nullptr, &at_once);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return written;
}

std::size_t ChildProcess::read(std::span<std::uint8_t> bytes) {
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t count = ::read(output_.get(), bytes.data() + filled, bytes.size() - filled);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) break;
    filled += static_cast<std::size_t>(count);
  }
  return filled;
}

std::optional<Bytes> ChildProcess::read_all(std::size_t most) {
  Bytes bytes;
  std::size_t filled = 0;
  while (filled == bytes.size() && filled <= most) {
    bytes.resize(filled + std::min<std::size_t>(kPipeBytes, most - filled + 1));
    filled += read(std::span(bytes).subspan(filled));
  }
  if (filled > most) return std::nullopt;
  bytes.resize(filled);
  return bytes;
}

void ChildProcess::reap() {
  int raw = 0;
  while (waitpid(pid_, &raw, 0) < 0 && errno == EINTR) {
  }
  status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
}

ChildProcess::Outcome ChildProcess::wait() {
  input_.reset();
  for (std::array<std::uint8_t, 4096> unwanted; read(unwanted) != 0;) {
  }
  if (!status_) reap();

  struct stat file {};
  fstat(messages_.get(), &file);
  const off_t kept = std::min(file.st_size, kKeptMessageBytes);
  std::string messages(static_cast<std::size_t>(kept), '\n');
  if (pread(messages_.get(), messages.data(), messages.size(), file.st_size - kept) < 0) messages.clear();
  messages.erase(messages.find_last_not_of("\r\n") + 1);
  return {*status_, messages};
}

}  // namespace fragplay
