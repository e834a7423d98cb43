#include "playback/spirv_instructions.h"

#include "base/error.h"

namespace fragplay {

std::vector<SpirvInstruction> instructions_of(const Spirv& module) {
  const auto damaged = [] { return Error("", "the SPIR-V module is damaged", "make it again from its GLSL source"); };
  if (module.size() < kSpirvHeaderWords || module[0] != spv::MagicNumber) throw damaged();
  std::vector<SpirvInstruction> instructions;
  for (auto rest = std::span(module).subspan(kSpirvHeaderWords); !rest.empty();) {
    const std::size_t length = rest[0] >> spv::WordCountShift;
    if (length == 0 || length > rest.size()) throw damaged();
    instructions.push_back({static_cast<spv::Op>(rest[0] & spv::OpCodeMask), rest.subspan(1, length - 1)});
    rest = rest.subspan(length);
  }
  return instructions;
}

}  // namespace fragplay
