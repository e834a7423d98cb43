#include "notices.h"
#include "player/linked_decoders.h"
#include "player/player.h"

int main(int argc, char** argv) {
  using namespace fragplay;
  return player::run(argc, argv, {kNotices, player::kLinkedDecoders, audio::open_default_device});
}
