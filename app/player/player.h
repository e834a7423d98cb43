#pragma once

#include <memory>
#include <optional>

#include "audio/device.h"
#include "media/decoders.h"
#include "playback/renderer.h"

// The standalone player: it plays the bundle that `fragplay pack --exe` has appended to it.
namespace fragplay::player {

// What tells one player from another. It links only what these lead to.
struct Capabilities {
  const char* notices = "";  // the licences of that
  media::Decoders decoders;
  audio::DeviceFactory open_audio_device;
  std::unique_ptr<Renderer> (*create_interpreter)(std::optional<int> threads) = nullptr;
};

// Returns the exit status.
int run(int argc, char** argv, const Capabilities& capabilities);

}  // namespace fragplay::player
