#include "spirv/instruction.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/error.h"

namespace fragplay::spirv {

namespace {

struct Layout {
  bool has_result = false;
  bool has_type = false;
};

Layout layout_of(spv::Op op) {
  Layout layout;
  spv::HasResultAndType(op, &layout.has_result, &layout.has_type);
  return layout;
}

}  // namespace

std::string_view Instruction::text_from(std::size_t index) const {
  const std::string_view rest = text_of(bytes_of(from(index)));
  return rest.substr(0, rest.find('\0'));
}

Id Instruction::result() const {
  const Layout layout = layout_of(op);
  return layout.has_result ? (*this)[layout.has_type ? 1 : 0] : 0;
}

Id Instruction::result_type() const { return layout_of(op).has_type ? (*this)[0] : 0; }

WordSpan Instruction::arguments() const {
  const Layout layout = layout_of(op);
  return from((layout.has_result ? 1 : 0) + (layout.has_type ? 1 : 0));
}

WordSpan Instruction::inputs() const {
  const WordSpan all = arguments();
  const auto first = [&](std::size_t count) { return all.first(std::min(count, all.size())); };
  switch (op) {
    case spv::OpLine:
    case spv::OpFunction:
    case spv::OpSelectionMerge:
    case spv::OpLoopMerge: return {};
    case spv::OpLoad:
    case spv::OpSwitch:
    case spv::OpCompositeExtract: return first(1);
    case spv::OpStore:
    case spv::OpCompositeInsert:
    case spv::OpVectorShuffle: return first(2);
    case spv::OpVariable: return from(3);
    case spv::OpExtInst: return from(4);
    default: return all;
  }
}

Words Instruction::successors() const {
  if (op == spv::OpBranch) return {argument(0)};
  if (op == spv::OpBranchConditional) return {argument(1), argument(2)};
  Words cases;
  for (std::size_t at = 1; op == spv::OpSwitch && at < operands.size(); at += 2) cases.push_back(operands[at]);
  return cases;
}

std::vector<Instruction> instructions_of(const Spirv& module) {
  const auto damaged = [] { return Error("", "the SPIR-V module is damaged", "make it again from its GLSL source"); };
  if (module.size() < kHeaderWords || module[0] != spv::MagicNumber) throw damaged();
  std::vector<Instruction> instructions;
  for (auto rest = std::span(module).subspan(kHeaderWords); !rest.empty();) {
    const std::size_t length = rest[0] >> spv::WordCountShift;
    if (length == 0 || length > rest.size()) throw damaged();
    instructions.push_back({static_cast<spv::Op>(rest[0] & spv::OpCodeMask), rest.subspan(1, length - 1)});
    rest = rest.subspan(length);
  }
  return instructions;
}

void append_instruction(Spirv& words, spv::Op op, std::initializer_list<std::uint32_t> operands, WordSpan more) {
  words.push_back(static_cast<std::uint32_t>(1 + operands.size() + more.size()) << spv::WordCountShift | op);
  words.insert(words.end(), operands);
  words.insert(words.end(), more.begin(), more.end());
}

}  // namespace fragplay::spirv
