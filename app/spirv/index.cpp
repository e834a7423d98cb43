#include "spirv/index.h"

#include <string>

#include "base/error.h"

namespace fragplay::spirv {

Index::Index(const Spirv& module) : instructions_(instructions_of(module)) {
  if (module[kBoundWord] > kLargestBound) {
    throw Error("", "the module is past SPIR-V's limit of " + std::to_string(kLargestBound) + " ids",
                "make the shader smaller");
  }
  entries_.resize(module[kBoundWord]);
  head_length_ = std::ranges::find(instructions_, spv::OpFunction, &Instruction::op) - instructions_.begin();
  for (std::uint32_t place = 0; place < instructions_.size(); ++place) note(instructions_[place], place);
}

void Index::note(const Instruction& instruction, std::uint32_t place) {
  switch (instruction.op) {
    case spv::OpName: names_.emplace(instruction[0], instruction.text_from(1)); return;
    case spv::OpDecorate: decorations_.insert({{instruction[0], instruction[1], {}}, instruction[2]}); return;
    case spv::OpMemberDecorate:
      decorations_.insert({{instruction[0], instruction[2], instruction[1]}, instruction[3]});
      return;
    default: break;
  }
  const Id id = instruction.result();
  if (id == 0 || id >= bound() || entries_[id].base != 0) return;
  const bool leads_on = instruction.is_access_chain() || instruction.op == spv::OpCopyObject;
  entries_[id] = {place, leads_on && instruction.pointer() != 0 ? base_of(instruction.pointer()) : id};
  if (instruction.is_type()) scalar_counts_[id] = count_scalars(instruction);
  if (instruction.op == spv::OpExtInstImport && instruction.text_from(1) == "GLSL.std.450") glsl_set_ = id;
}

double Index::count_scalars(const Instruction& type) const {
  const Id id = type.result();
  double count = 0;
  switch (type.op) {
    case spv::OpTypePointer: return scalar_count(type.argument(1));
    case spv::OpTypeStruct:
      for (const Id member : type.arguments()) count += scalar_count(member);
      return std::max(count, 1.0);
    case spv::OpTypeArray:
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
      // A length that has yet to be computed could be any.
      return scalar_count(part_type(id)) * (part_count(id) > 0 ? part_count(id) : UINT32_MAX);
    default: return 1;
  }
}

const Instruction& Index::definition(Id id) const {
  static const Instruction kNone;
  return id < bound() && entries_[id].base != 0 ? instructions_[entries_[id].place] : kNone;
}

std::optional<std::uint32_t> Index::number(Id constant) const {
  const Instruction& defined = definition(constant);
  return defined.op == spv::OpConstant ? std::optional(defined.argument(0)) : std::nullopt;
}

std::string_view Index::name(Id structure, std::uint32_t member) const {
  for (const Instruction& in : head()) {
    if (in.op == spv::OpMemberName && in[0] == structure && in[1] == member) return in.text_from(2);
  }
  return {};
}

std::string_view Index::name(Id id) const {
  const auto found = names_.find(id);
  return found == names_.end() ? std::string_view() : found->second;
}

std::optional<std::uint32_t> Index::decoration(Id id, std::uint32_t kind, std::optional<std::uint32_t> member) const {
  const auto found = decorations_.find({id, kind, member});
  return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

Id Index::pointee_of(Id pointer) const {
  const Instruction& type = definition(type_of(pointer));
  return type.op == spv::OpTypePointer ? type.argument(1) : 0;
}

Id Index::base_of(Id pointer) const {
  return pointer < bound() && entries_[pointer].base != 0 ? entries_[pointer].base : pointer;
}

std::uint32_t Index::part_count(Id type) const {
  const Instruction& defined = definition(type);
  switch (defined.op) {
    case spv::OpTypeVector:
    case spv::OpTypeMatrix: return defined.argument(1);
    case spv::OpTypeStruct: return static_cast<std::uint32_t>(defined.arguments().size());
    case spv::OpTypeArray: {
      // Nothing here specialises a constant, so one that could be has its default.
      const Instruction& length = definition(defined.argument(1));
      return length.op == spv::OpConstant || length.op == spv::OpSpecConstant ? length.argument(0) : 0;
    }
    default: return 0;
  }
}

Id Index::part_type(Id type, std::uint32_t part) const {
  const Instruction& defined = definition(type);
  return defined.argument(defined.op == spv::OpTypeStruct ? part : 0);
}

double Index::scalar_count(Id type) const {
  const auto found = scalar_counts_.find(type);
  return found == scalar_counts_.end() ? 1 : found->second;
}

}  // namespace fragplay::spirv
