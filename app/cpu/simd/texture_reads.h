#pragma once

#include "cpu/ir/program.h"
#include "cpu/simd/row_source.h"

// Reading textures, a tile at a time.
namespace fragplay::cpu::FRAGPLAY_SIMD {

struct TextureRead {
  const BoundTexture& texture;
  std::array<RowSource, 4> inputs;  // as in the IR
  std::array<float*, 4> outputs;    // null for a component that is not needed
  SampleOptions options;
  RowBits active;  // a row with none of them is left as it is
};

void sample_texture(const TextureRead& job);
void fetch_texels(const TextureRead& job);

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
