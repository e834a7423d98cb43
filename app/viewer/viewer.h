#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "live/live_inputs.h"
#include "sources/playlist.h"
#include "window/play.h"

namespace fragplay::viewer {

enum class OverlayMode : std::uint8_t { automatic, always, never };

struct Options {
  std::string source;  // empty for the gallery
  std::optional<std::size_t> demo;
  sources::LoadOptions load;
  window::Options window;
  live::Options live;
  OverlayMode overlay = OverlayMode::automatic;
  std::string take;  // the file to record the first demo in; may be empty
  ByteView gallery;  // a bundle
};

// Runs the viewer until the user closes it, on the main thread of a program that then ends with the status returned.
// Throws Error.
[[nodiscard]] int run(Options options);

}  // namespace fragplay::viewer
