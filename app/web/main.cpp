#include "bundle/bundle.h"
#include "controls.h"
#include "user_input.h"

namespace fragplay::web {
namespace {

std::shared_ptr<const Demo> read_demo(std::size_t index) {
  const bundle::Reader reader(take_data_block("bundle"), "this page");
  if (index >= reader.entries().size()) {
    throw Error("", "this page has no demo " + std::to_string(index + 1),
                "its last is " + std::to_string(reader.entries().size()));
  }
  return std::make_shared<const Demo>(reader.demo(index));
}

void start() {
  const Options options = read_address_options();
  if (options.hides_controls) element("controls").set("hidden", true);
  // The browser goes on calling these after main() has returned.
  static Player player(read_demo(options.demo), webgl::ShaderTable(std::string(text_of(take_data_block("shaders")))),
                       options);
  static UserInput input(player);
  static Controls controls(player);
  player.start([] { controls.update(); });
}

}  // namespace
}  // namespace fragplay::web

// NOLINTNEXTLINE(bugprone-exception-escape): if even the message fails, start.js shows that
int main() try {
  fragplay::web::start();
  return 0;
} catch (const std::exception& error) {
  fragplay::web::fail(error);
  return 1;
}
