#include <sys/auxv.h>
#include <unistd.h>

#include "base/error.h"
#include "player/system.h"

namespace fragplay::player {

std::string own_path() {
  constexpr const char* kSelf = "/proc/self/exe";
  return access(kSelf, R_OK) == 0 ? kSelf
                                  : reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // a root with no /proc
}

void connect_terminal() {}

void report_failure(const std::string& message) { print_message(message); }

}  // namespace fragplay::player
