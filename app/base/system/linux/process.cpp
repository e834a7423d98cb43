#include "base/system/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "base/error.h"

namespace fragplay::system {
namespace {

std::atomic<bool> interrupt_came{false};

void note_interrupt(int number) {
  interrupt_came = true;
  std::signal(number, SIG_DFL);
}

}  // namespace

std::string own_path() {
  constexpr const char* kSelf = "/proc/self/exe";
  if (access(kSelf, R_OK) == 0) return kSelf;
  return reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // in a root with no /proc
}

int process_id() { return getpid(); }

int usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::uint64_t physical_memory_bytes() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::tm local_time(std::time_t time) {
  std::tm local{};
  localtime_r(&time, &local);
  return local;
}

void connect_terminal() {}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void report_failure(const std::string& message) { print_message(message); }

void prepare_raw_output() {
  // A pipe's usual 64 KB would cost a switch to the reader every few rows of a picture.
  constexpr int kPipeBytes = 1 << 20;
  if (fcntl(STDOUT_FILENO, F_GETPIPE_SZ) < kPipeBytes) fcntl(STDOUT_FILENO, F_SETPIPE_SZ, kPipeBytes);
}

bool write_raw_output(std::span<const ByteView> pieces) {
  std::array<iovec, IOV_MAX> vectors;
  for (std::size_t sent = 0; !pieces.empty();) {  // `sent` counts bytes of the first piece
    const std::size_t count = std::min(pieces.size(), vectors.size());
    for (std::size_t i = 0; i < count; ++i) {
      const ByteView piece = pieces[i].subspan(i == 0 ? sent : 0);
      vectors[i] = {const_cast<std::uint8_t*>(piece.data()), piece.size()};
    }
    const ssize_t written = writev(STDOUT_FILENO, vectors.data(), static_cast<int>(count));
    if (written < 0) {
      if (errno != EINTR && errno != EAGAIN) return false;
      pollfd output{STDOUT_FILENO, POLLOUT};
      poll(&output, 1, -1);
      continue;
    }
    for (sent += written; !pieces.empty() && sent >= pieces.front().size(); pieces = pieces.subspan(1)) {
      sent -= pieces.front().size();
    }
  }
  return true;
}

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that is ignored, as under nohup, stays so.
    if (std::signal(number, note_interrupt) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return interrupt_came; }

void skip_exit_handlers() {
  // Handlers run latest first, so this one comes before the others.
  const auto leave = [](int status, void*) {
    std::fflush(nullptr);
    std::_Exit(status);
  };
  on_exit(leave, nullptr);
}

}  // namespace fragplay::system
