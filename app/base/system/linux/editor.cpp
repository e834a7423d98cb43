#include "base/system/editor.h"

#include "base/child_process.h"
#include "base/error.h"

namespace fragplay::system {

void open_in_editor(const std::string& path) {
  constexpr const char* kScript = R"(
    if [ -n "$FRAGPLAY_EDITOR" ]; then
      set -- "$FRAGPLAY_EDITOR" "$1"
    else
      entry=$(xdg-mime query default text/plain) && [ -n "$entry" ] && set -- gtk-launch "$entry" "$1" || exit 1
    fi
    command -v "$1" >/dev/null || exit 1
    setsid "$@" </dev/null >/dev/null 2>&1 &)";
  if (ChildProcess({"sh", "-c", kScript, "sh", path}).wait().status == 0) return;
  throw Error("", "no text editor was found", "name one's program in FRAGPLAY_EDITOR");
}

}  // namespace fragplay::system
