#pragma once

#include <array>
#include <cstdint>

#include "demo/module_interface.h"

namespace fragplay::cpu {

struct TextureExtent {
  std::array<std::int32_t, 3> size{};
  std::int32_t levels = 0;
};

// The words that `uniform` instructions read.
struct DrawInputs {
  Uniforms uniforms;
  std::array<TextureExtent, kMaxChannels> extents{};
};

// One bit for each channel.
using ChannelSet = std::uint32_t;

}  // namespace fragplay::cpu
