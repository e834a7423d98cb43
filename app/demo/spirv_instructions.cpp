#include "demo/spirv_instructions.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/error.h"

namespace fragplay {

std::string_view SpirvInstruction::text_from(std::size_t index) const {
  const std::string_view rest = text_of(bytes_of(operands.subspan(std::min(index, operands.size()))));
  return rest.substr(0, rest.find('\0'));
}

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

void append_instruction(Spirv& words, spv::Op op, std::initializer_list<std::uint32_t> operands,
                        std::span<const std::uint32_t> more) {
  words.push_back(static_cast<std::uint32_t>(1 + operands.size() + more.size()) << spv::WordCountShift | op);
  words.insert(words.end(), operands);
  words.insert(words.end(), more.begin(), more.end());
}

}  // namespace fragplay
