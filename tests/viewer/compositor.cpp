#include "compositor.h"

#include <fmt/format.h>

#include <csignal>
#include <stdexcept>

namespace fragplay::test {
namespace {

constexpr const char* kSettings = R"([shell]
background-color=0xff404040
panel-position=none
startup-animation=none
close-animation=none
cursor-size=8
[input-method]
path=
)";

}  // namespace

Compositor::Compositor(Desktop& desktop, int scale)
    : weston_(
          {"weston", "--backend=x11-backend.so", "--use-pixman", "--fullscreen", "--socket=wayland-test",
           "--idle-time=0", fmt::format("--scale={}", scale), fmt::format("--width={}", Desktop::kScreen.width / scale),
           fmt::format("--height={}", Desktop::kScreen.height / scale),
           "--config=" + runtime_.write("weston.ini", kSettings)},
          {desktop.variable(), "XDG_RUNTIME_DIR=" + runtime_.path()}) {
  if (!desktop.find_screen_filler() || !eventually([&] { return desktop.pixel(5, 5) == Rgb{64, 64, 64}; })) {
    throw std::runtime_error("Weston does not start: " + weston_.err());
  }
  // Weston follows only the pointer's steps, so the two agree once both are in a corner.
  desktop.act({"mousemove", "700", "500", "mousemove", "0", "0"});
}

Words Compositor::environment() const {
  return {"DISPLAY=", "XDG_SESSION_TYPE=wayland", "WAYLAND_DISPLAY=wayland-test", "XDG_RUNTIME_DIR=" + runtime_.path()};
}

void Compositor::set_asleep(bool asleep) const { kill(weston_.pid(), asleep ? SIGSTOP : SIGCONT); }

}  // namespace fragplay::test
