#pragma once

#include <memory>
#include <optional>

#include "cpu/simd_target.h"
#include "playback/renderer.h"

namespace fragplay::cpu {

struct Options {
  std::optional<SimdTarget> simd;  // else the best that this CPU has
  std::optional<int> threads;      // else all usable cores
};

// The SIMD interpreter. Throws Error if this CPU lacks the target.
[[nodiscard]] std::unique_ptr<Renderer> create_renderer(const Options& options);

// Translates a module as load_program() and the first draw would. Throws an Error that names no file.
void check_module(const Spirv& module);

}  // namespace fragplay::cpu
