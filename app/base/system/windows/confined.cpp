#include "base/system/confined.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "base/child_process.h"
#include "base/system/process.h"
#include "base/system/windows/handles.h"

// After windows.h.
#include <psapi.h>

namespace fragplay {
namespace {

using End = ConfinedOutcome::End;

// It is followed by the work's number and the three limits.
constexpr std::string_view kHelperFlag = "--confined-work";
constexpr int kFirstEndStatus = 100;  // Any other status is a crash.

// In the same order in each process of one program.
std::vector<ConfinedWork::Function>& all_work() {
  static std::vector<ConfinedWork::Function> functions;
  return functions;
}

[[noreturn]] void end_helper(End end) {
  TerminateProcess(GetCurrentProcess(), kFirstEndStatus + static_cast<int>(end));
  std::abort();
}

std::size_t peak_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

[[noreturn]] void enforce(ConfinedLimits limits, std::size_t first_peak_bytes) {
  while (true) {
    Sleep(10);
    if (peak_bytes() - first_peak_bytes > limits.bytes) end_helper(End::out_of_memory);
    if (system::cpu_seconds_of(GetCurrentProcess()) > limits.cpu_seconds) end_helper(End::out_of_time);
  }
}

std::string read_input() {
  HANDLE file = GetStdHandle(STD_INPUT_HANDLE);
  std::string input(GetFileSize(file, nullptr), '\0');
  DWORD count = 0;
  if (!ReadFile(file, input.data(), static_cast<DWORD>(input.size()), &count, nullptr) || count != input.size()) {
    end_helper(End::crashed);
  }
  return input;
}

[[noreturn]] void run_in_helper(ConfinedWork::Function work, const ConfinedLimits& limits) noexcept {
  // No dialog may come of a crash.
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { end_helper(End::crashed); });
  std::signal(SIGABRT, [](int) { end_helper(End::crashed); });
  _set_error_mode(_OUT_TO_STDERR);
  const std::string input = read_input();
  std::thread(enforce, limits, peak_bytes()).detach();
  const std::string text = work(input).substr(0, limits.text_bytes);
  system::prepare_raw_output();
  end_helper(system::write_raw_output(std::array{bytes_of(text)}) ? End::finished : End::crashed);
}

}  // namespace

ConfinedWork::ConfinedWork(Function function) noexcept : function_(function) { all_work().push_back(function); }

void ConfinedWork::serve(int argc, char** argv) {
  if (argc != 6 || argv[1] != kHelperFlag) return;
  const auto number = [&](int index) { return std::strtoull(argv[index], nullptr, 10); };
  if (number(2) >= all_work().size()) return;
  run_in_helper(all_work()[number(2)], {static_cast<int>(number(3)), number(4), number(5)});
}

ConfinedOutcome ConfinedWork::run(std::string_view input, const ConfinedLimits& limits,
                                  const std::function<void()>& on_started) const {
  if (on_started) on_started();
  const auto number = std::ranges::find(all_work(), function_) - all_work().begin();
  ChildProcess helper(
      {system::own_path(), std::string(kHelperFlag), std::to_string(number), std::to_string(limits.cpu_seconds),
       std::to_string(limits.bytes), std::to_string(limits.text_bytes)},
      MemoryFile(bytes_of(input)));
  Bytes text;
  static_cast<void>(helper.read_rest(text, limits.text_bytes));
  const int status = helper.wait().status;
  for (const End end : {End::finished, End::out_of_time, End::out_of_memory}) {
    if (status == kFirstEndStatus + static_cast<int>(end)) return {end, std::string(text_of(text))};
  }
  return {End::crashed};
}

}  // namespace fragplay
