#include "compiler/confined.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <memory>

#include "base/error.h"

namespace fragplay::compiler {
namespace {

// In memory that both processes share. A pipe would be held open by the copies that other threads make meanwhile.
struct Report {
  ConfinedOutcome::End end = ConfinedOutcome::End::crashed;
  std::array<char, 2048> text{};
};

struct ReportUnmapper {
  void operator()(Report* report) const { munmap(report, sizeof *report); }
};

Report* own_report = nullptr;  // set only in the copy

[[noreturn]] void cannot_confine() {
  throw Error("", std::string("no process can be started to check it: ") + std::strerror(errno),
              "close other programs");
}

[[noreturn]] void end_copy(ConfinedOutcome::End end) {
  own_report->end = end;
  _exit(0);
}

[[noreturn]] void run_in_copy(const std::function<std::string()>& work, int cpu_seconds) noexcept {
  constexpr unsigned kLongestWait = 20;  // times the CPU time: for a lock that was held at the fork after all
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_DUMPABLE, 0);
  for (const int timer : {SIGPROF, SIGALRM})
    std::signal(timer, [](int) { end_copy(ConfinedOutcome::End::out_of_time); });
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const itimerval cpu_time{.it_value = {.tv_sec = cpu_seconds}};
  setitimer(ITIMER_PROF, &cpu_time, nullptr);
  alarm(kLongestWait * static_cast<unsigned>(cpu_seconds));

  work().copy(own_report->text.data(), own_report->text.size() - 1);
  end_copy(ConfinedOutcome::End::finished);
}

}  // namespace

ConfinedOutcome run_confined(const std::function<std::string()>& work, int cpu_seconds) {
  void* const shared = mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) cannot_confine();
  const std::unique_ptr<Report, ReportUnmapper> report(new (shared) Report);

  const pid_t copy = fork();
  if (copy < 0) cannot_confine();
  if (copy == 0) {
    own_report = report.get();
    run_in_copy(work, cpu_seconds);
  }
  while (waitpid(copy, nullptr, 0) < 0 && errno == EINTR) {
  }
  return {report->end, report->text.data()};
}

}  // namespace fragplay::compiler
