#include "notices.h"
#include "player/player.h"
#include "window/picture.h"

// Only the interpreter's frames are composed. This keeps the real function out of the link.
void fragplay::window::compose(const Picture&, const Layer&, Size, std::uint32_t*) {}

int main(int argc, char** argv) { return fragplay::player::run(argc, argv, {kNotices}); }
