#include "base/system/editor.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/system/windows/handles.h"

namespace fragplay::system {

void open_in_editor(const std::string& path) {
  std::string file = path;
  std::ranges::replace(file, '/', '\\');
  const std::string argument = command_line_of({file});
  const char* const editor = std::getenv("FRAGPLAY_EDITOR");
  SHELLEXECUTEINFOA request{.cbSize = sizeof request, .fMask = SEE_MASK_FLAG_NO_UI, .nShow = SW_SHOWNORMAL};
  if (editor && *editor) {
    request.lpFile = editor;
    request.lpParameters = argument.c_str();
  } else {
    request.fMask |= SEE_MASK_CLASSNAME;
    request.lpClass = ".txt";
    request.lpFile = file.c_str();
  }
  if (!ShellExecuteExA(&request)) throw Error("", "no text editor was found", "name one's program in FRAGPLAY_EDITOR");
}

}  // namespace fragplay::system
