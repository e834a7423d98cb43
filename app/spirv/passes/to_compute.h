#pragma once

#include <optional>

#include "demo/module_interface.h"
#include "demo/texture_data.h"

namespace fragplay::spirv {

inline constexpr int kGroupSide = 8;
inline constexpr int kTargetBinding = kFirstChannelBinding + kMaxChannels;  // a storage image

// The push constants of a compute module: the texels that it draws. The origin is even, so that quads lie as they do
// in a fragment shader.
struct ComputeArea {
  std::uint32_t origin_x, origin_y, end_x, end_y;
};

// A compute module that writes to a storage image what `fragment` would draw. Empty if it cannot be made to.
//
// `derivatives` names the SPIR-V extension by which it takes derivatives. Where that is null, every sample reads
// level 0, which is right for textures that are not mipmapped.
[[nodiscard]] std::optional<Spirv> to_compute(const Spirv& fragment, TexelFormat target, const char* derivatives);

}  // namespace fragplay::spirv
