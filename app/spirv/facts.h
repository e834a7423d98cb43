#pragma once

#include <array>
#include <bitset>
#include <optional>

#include "demo/module_interface.h"
#include "demo/texture_data.h"

namespace fragplay::spirv {

// What a module may do, as far as its text tells. Each fact errs on the side of "may".
struct Facts {
  bool discards = false;
  bool has_storage = false;                       // declares a storage image
  bool takes_derivatives = false;                 // by dFdx and its kin, or by asking which mip level would be read
  bool samples = false;                           // reads a channel through its filter, and not only by fetching texels
  bool samples_implicitly = false;                // which takes derivatives only where a channel is mipmapped
  std::bitset<sizeof(Uniforms) / 4> reads_words;  // of the uniform block
  std::array<std::optional<TextureShape>, kMaxChannels> channels;  // those that it declares
  std::bitset<kMaxChannels> reads_channels;                        // those that its code refers to

  // Whether the module cannot tell the two apart.
  [[nodiscard]] bool sees_alike(const Uniforms& a, const Uniforms& b) const;
};

// Throws an Error that names no file.
[[nodiscard]] Facts facts_of(const Spirv& module);

}  // namespace fragplay::spirv
