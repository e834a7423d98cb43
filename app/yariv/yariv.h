#pragma once

#include "base/bytes.h"
#include "demo/module_interface.h"

// The yariv codec: SPIR-V as varints and id deltas, at about 0.3 of its size. docs/bundle.md describes the format.
namespace fragplay::yariv {

// Whether to drop names, source text and line numbers.
enum class Strip : bool { no, yes };

// These throw an Error that names no file.
[[nodiscard]] Bytes encode(const Spirv& module, Strip strip);
// The format has no checksum: damage is either refused or gives another module, which may not be valid.
[[nodiscard]] Spirv decode(ByteView encoded);
// The words of a .spv file of either byte order.
[[nodiscard]] Spirv spirv_from_bytes(ByteView file);
// For one module, or for all of a demo's.
void check_module_size(std::size_t bytes);

}  // namespace fragplay::yariv
