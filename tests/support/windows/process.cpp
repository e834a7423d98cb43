#include "support/process.h"

#include <map>
#include <stdexcept>

#include "base/system/windows/handles.h"

namespace fragplay::test {
namespace {

// Ours, with these settings over it.
std::wstring environment_block(const Words& settings) {
  std::map<std::wstring, std::wstring> by_name;
  const auto add = [&](const std::wstring& setting) { by_name[setting.substr(0, setting.find(L'=', 1))] = setting; };
  wchar_t* const ours = GetEnvironmentStringsW();
  for (const wchar_t* setting = ours; *setting; setting += std::wcslen(setting) + 1) add(setting);
  FreeEnvironmentStringsW(ours);
  for (const std::string& setting : settings)
    add(std::filesystem::path(std::u8string(setting.begin(), setting.end())).native());
  std::wstring block;
  for (const auto& [name, setting] : by_name) block += setting + L'\0';
  return block;
}

system::Handle inherited(const std::string& path, DWORD access) {
  SECURITY_ATTRIBUTES attributes{.nLength = sizeof attributes, .bInheritHandle = TRUE};
  return system::own(CreateFileA(path.c_str(), access, system::kShareAll, &attributes, OPEN_EXISTING, 0, nullptr));
}

}  // namespace

Process::Process(const Words& command, const Words& environment, const std::string& folder) {
  Words settings{"LOCALAPPDATA=" + home_.path("local")};
  settings.insert(settings.end(), environment.begin(), environment.end());
  std::wstring block = environment_block(settings);
  const system::Handle in = inherited("NUL", GENERIC_READ);
  const system::Handle out = inherited(home_.write("out", ""), GENERIC_WRITE);
  const system::Handle err = inherited(home_.write("err", ""), GENERIC_WRITE);
  STARTUPINFOA start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = in.get(),
                     .hStdOutput = out.get(),
                     .hStdError = err.get()};
  PROCESS_INFORMATION made{};
  std::string line = system::command_line_of(command);
  if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT, block.data(),
                      folder.c_str(), &start, &made)) {
    throw std::runtime_error("cannot start " + command.front());
  }
  CloseHandle(made.hThread);
  handle_ = system::own(made.hProcess);
  pid_ = static_cast<int>(made.dwProcessId);
}

void Process::end() { TerminateProcess(handle_.get(), 1); }

void Process::reap(bool waiting) {
  DWORD status = 0;
  if (WaitForSingleObject(handle_.get(), waiting ? INFINITE : 0) == WAIT_OBJECT_0 &&
      GetExitCodeProcess(handle_.get(), &status)) {
    status_ = static_cast<int>(status);
  }
}

}  // namespace fragplay::test
