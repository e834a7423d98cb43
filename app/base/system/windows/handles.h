#pragma once

#include <windows.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace fragplay::system {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

// Null for either of the values by which Windows reports a failure.
[[nodiscard]] inline Handle own(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

[[nodiscard]] inline std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }
[[nodiscard]] inline std::uint64_t ticks_of(FILETIME time) { return joined(time.dwHighDateTime, time.dwLowDateTime); }

// On all its threads.
[[nodiscard]] inline double cpu_seconds_of(HANDLE process) {
  FILETIME created{}, ended{}, kernel{}, user{};
  GetProcessTimes(process, &created, &ended, &kernel, &user);
  return 1e-7 * static_cast<double>(ticks_of(kernel) + ticks_of(user));
}

// The processes that are put into it end when it is closed, also if this one crashes.
[[nodiscard]] inline Handle create_job() {
  Handle job = own(CreateJobObjectA(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

// The line from which the C runtime gets these words back.
[[nodiscard]] std::string command_line_of(const std::vector<std::string>& words);

}  // namespace fragplay::system
