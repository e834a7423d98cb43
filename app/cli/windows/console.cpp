// fragplay.com. A shell does not wait for fragplay.exe, which opens no console, but it prefers this, which does wait.
#include "base/system/process.h"
#include "base/system/windows/handles.h"

int main() {
  using namespace fragplay::system;
  std::string program = own_path();
  program.replace(program.size() - 3, 3, "exe");
  SetConsoleCtrlHandler([](DWORD) { return TRUE; }, TRUE);  // An interrupt is for the program to answer.

  STARTUPINFOA start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION made{};
  if (!CreateProcessA(program.c_str(), GetCommandLineA(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &made)) {
    report_failure(program + " cannot be started");
    return 1;
  }
  const Handle job = create_job();
  AssignProcessToJobObject(job.get(), made.hProcess);
  WaitForSingleObject(made.hProcess, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(made.hProcess, &status);
  return static_cast<int>(status);
}
