#pragma once

#include <memory>
#include <optional>

#include "playback/renderer.h"

// The standalone player: it plays the bundle that `fragplay pack --exe` has appended to it.
namespace fragplay::player {

// What tells one player from another.
struct Edition {
  const char* notices = "";  // the licences of what it links
  std::unique_ptr<Renderer> (*create_interpreter)(std::optional<int> threads) = nullptr;
};

// Returns the exit status.
int run(int argc, char** argv, const Edition& edition);

}  // namespace fragplay::player
