#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// The uniforms lie this far into their buffer, so that no shader reads its first word. Where one does, and branches on
// any uniform, lavapipe 22.3 compiles that word into the shader anew for every draw, and never frees the result: about
// a megabyte a frame. Every driver gets the same layout, so that there is only one to test.
inline constexpr std::uint32_t kUniformPadding = 16;

// The module as a driver must get it. It reads its uniforms from there, and a NaN loses in its min, max and clamp, as
// in a browser: SPIR-V's usual forms leave that open, and Mesa turns max(0., pow(x, y)) into pow(x, y).
[[nodiscard]] Spirv adapt(const Spirv& module);

}  // namespace fragplay::spirv
