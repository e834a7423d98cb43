#include "cpu/cpu_renderer.h"
#include "media/linked/linked_decoders.h"
#include "notices.h"
#include "player/player.h"

int main(int argc, char** argv) {
  using namespace fragplay;
  const auto create_interpreter = [](std::optional<int> threads) { return cpu::create_renderer({.threads = threads}); };
  return player::run(argc, argv, {kNotices, media::kLinkedDecoders, audio::open_default_device, create_interpreter});
}
