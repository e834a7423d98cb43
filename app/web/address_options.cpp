#include "address_options.h"

#include <limits>

#include "browser.h"

namespace fragplay::web {

Options read_address_options() {
  Options options;
  Command command("", "");
  add_scene_options(command, options.scene);
  command.real("--scale", 0.01, 1, into(options.scale), "");
  command.integer("--demo", 1, std::numeric_limits<int>::max(), [&](int number) { options.demo = number - 1; }, "");
  command.flag("--paused", options.paused, "");
  command.flag("--mute", options.muted, "");
  command.flag("--no-controls", options.hides_controls, "");

  const val given = val::global("URLSearchParams").new_(val::global("location")["hash"].call<val>("slice", 1));
  for (const Option& option : command.options()) {
    const val value = given.call<val>("get", option.names.substr(2));
    if (!value.isNull()) option.take(value.as<std::string>());
  }
  return options;
}

}  // namespace fragplay::web
