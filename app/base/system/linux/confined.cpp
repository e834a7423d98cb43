#include "base/system/confined.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <memory>

#include "base/error.h"

namespace fragplay {
namespace {

// In memory that both processes share, before the text. A pipe would be held open by the copies that other threads make
// meanwhile.
struct Report {
  ConfinedOutcome::End end = ConfinedOutcome::End::crashed;
  std::size_t text_bytes = 0;

  [[nodiscard]] char* text() { return reinterpret_cast<char*>(this + 1); }
};

constexpr int kTicksPerSecond = 100;  // of CPU time

// These are set only in the copy.
Report* own_report = nullptr;
long ticks_left = 0;
std::size_t first_peak_bytes = 0, allowed_bytes = 0;

std::size_t peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

[[noreturn]] void cannot_confine() {
  throw Error("", std::string("no process can be started to work on it: ") + std::strerror(errno),
              "close other programs");
}

[[noreturn]] void end_copy(ConfinedOutcome::End end) {
  own_report->end = end;
  _exit(0);
}

void on_tick(int /*signal*/) {
  if (peak_bytes() - first_peak_bytes > allowed_bytes) end_copy(ConfinedOutcome::End::out_of_memory);
  if (--ticks_left <= 0) end_copy(ConfinedOutcome::End::out_of_time);
}

[[noreturn]] void run_in_copy(ConfinedWork::Function work, std::string_view input,
                              const ConfinedLimits& limits) noexcept {
  constexpr unsigned kLongestWait = 20;  // times the CPU time: for a lock that was held at the fork after all
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_DUMPABLE, 0);
  ticks_left = long{kTicksPerSecond} * limits.cpu_seconds;
  first_peak_bytes = peak_bytes();
  allowed_bytes = limits.bytes;
  std::signal(SIGPROF, on_tick);
  std::signal(SIGALRM, [](int) { end_copy(ConfinedOutcome::End::out_of_time); });
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const timeval tick{.tv_usec = 1'000'000 / kTicksPerSecond};
  const itimerval ticks{tick, tick};
  setitimer(ITIMER_PROF, &ticks, nullptr);
  alarm(kLongestWait * static_cast<unsigned>(limits.cpu_seconds));

  own_report->text_bytes = work(input).copy(own_report->text(), limits.text_bytes);
  end_copy(ConfinedOutcome::End::finished);
}

}  // namespace

ConfinedWork::ConfinedWork(Function function) noexcept : function_(function) {}

void ConfinedWork::serve(int /*argc*/, char** /*argv*/) {}

ConfinedOutcome ConfinedWork::run(std::string_view input, const ConfinedLimits& limits,
                                  const std::function<void()>& on_started) const {
  const std::size_t length = sizeof(Report) + limits.text_bytes;
  void* const shared = mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (shared == MAP_FAILED) cannot_confine();
  const auto unmap = [length](Report* mapped) { munmap(mapped, length); };
  const std::unique_ptr<Report, decltype(unmap)> report(new (shared) Report, unmap);

  const pid_t copy = fork();
  if (copy < 0) cannot_confine();
  if (copy == 0) {
    own_report = report.get();
    run_in_copy(function_, input, limits);
  }
  if (on_started) on_started();
  while (waitpid(copy, nullptr, 0) < 0 && errno == EINTR) {
  }
  return {report->end, {report->text(), std::min(report->text_bytes, limits.text_bytes)}};
}

}  // namespace fragplay
