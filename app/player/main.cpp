#include "cpu/cpu_renderer.h"
#include "notices.h"
#include "player/player.h"

int main(int argc, char** argv) {
  using namespace fragplay;
  const auto create_interpreter = [](std::optional<int> threads) { return cpu::create_renderer({.threads = threads}); };
  return player::run(argc, argv, {kNotices, create_interpreter});
}
