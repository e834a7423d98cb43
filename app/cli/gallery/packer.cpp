// usage: gallery_packer FOLDER OUT
// The build runs this, because fragplay, which holds the result, does not exist yet.
#include "base/files.h"
#include "base/system/confined.h"
#include "bundle/bundle.h"
#include "sources/playlist.h"

int main(int argc, char** argv) try {
  using namespace fragplay;
  ConfinedWork::serve(argc, argv);
  if (argc != 3) return 2;
  const auto playlist = sources::Playlist::open(argv[1]);
  std::vector<Demo> demos;
  demos.reserve(playlist.size());
  for (std::size_t index = 0; index < playlist.size(); ++index) {
    demos.push_back(playlist.load(index, {.goal = compiler::Goal::pack, .search = {.missing = Missing::stand_in}}));
  }
  write_file(argv[2], bundle::write(demos));
  return 0;
} catch (const std::exception& error) {
  fragplay::print_message(error.what());
  return 1;
}
