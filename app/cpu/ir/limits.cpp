#include "cpu/ir/limits.h"

#include "base/error.h"
#include "base/limits.h"
#include "spirv/costs.h"

namespace fragplay::cpu {

void refuse_malformed(const std::string& cause) {
  throw Error("", "the SPIR-V is malformed: " + cause, "compile or pack it again from its GLSL source");
}

void refuse_unsupported(const std::string& what) {
  throw Error("", "the interpreter does not support " + what, "rewrite the shader without it, or use --backend vulkan");
}

void check_inlined_size(std::size_t instructions) { spirv::check_inlined_size(static_cast<double>(instructions)); }

void check_pixel_memory(std::uint64_t slots) {
  if (slots <= limits::kBytesPerPixel / sizeof(std::uint32_t)) return;
  throw Error("",
              "the shader's variables pass the limit of " + std::to_string(limits::kBytesPerPixel) + " bytes a pixel",
              "use smaller arrays, or keep the data in a texture");
}

void check_control_depth(int depth) {
  if (depth <= limits::kControlDepth) return;
  throw Error("", "branches, loops and calls nest deeper than the limit of " + std::to_string(limits::kControlDepth),
              "flatten the shader's control flow");
}

}  // namespace fragplay::cpu
