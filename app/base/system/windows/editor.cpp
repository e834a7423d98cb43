#include "base/system/editor.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/system/windows/handles.h"

namespace fragplay::system {
namespace {

bool execute(SHELLEXECUTEINFOA request) {
  request.cbSize = sizeof request;
  request.fMask |= SEE_MASK_FLAG_NO_UI;
  request.nShow = SW_SHOWNORMAL;
  return ShellExecuteExA(&request) != FALSE;
}

}  // namespace

void open_in_editor(const std::string& path) {
  std::string file = path;
  std::ranges::replace(file, '/', '\\');
  const char* const chosen = std::getenv("FRAGPLAY_EDITOR");
  const bool has_choice = chosen && *chosen;
  if (!has_choice && execute({.fMask = SEE_MASK_CLASSNAME, .lpFile = file.c_str(), .lpClass = ".txt"})) return;
  const std::string argument = command_line_of({file});
  if (execute({.lpFile = has_choice ? chosen : "notepad.exe", .lpParameters = argument.c_str()})) return;
  throw Error("", "no text editor was found", "name one's program in FRAGPLAY_EDITOR");
}

}  // namespace fragplay::system
