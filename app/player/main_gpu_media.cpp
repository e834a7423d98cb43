#include "media/linked/linked_decoders.h"
#include "notices.h"
#include "player/player.h"

int main(int argc, char** argv) {
  using namespace fragplay;
  return player::run(argc, argv, {kNotices, media::kLinkedDecoders, audio::open_default_device});
}
