#include "notices.h"
#include "player/player.h"

int main(int argc, char** argv) { return fragplay::player::run(argc, argv, {kNotices}); }
