#include "cpu/translate/module.h"

#include <algorithm>
#include <string_view>

#include "base/limits.h"
#include "cpu/ir/limits.h"

namespace fragplay::cpu {
namespace {

// Sizes stop growing at a figure that no use of the type will be allowed.
std::uint32_t capped_slots(std::uint64_t slots) {
  return std::min<std::uint64_t>(slots, limits::kInlinedInstructions + 1);
}

}  // namespace

std::uint32_t CheckedInstruction::operator[](std::size_t operand) const {
  if (operand >= size()) refuse_malformed(name() + " has too few operands");
  return plain_[operand];
}

std::optional<Id> CheckedInstruction::result() const {
  return plain_.result_type() != 0 ? std::optional((*this)[1]) : std::nullopt;
}

std::string CheckedInstruction::name() const {
  // " Nop=0, Undef=1, ...", made from the SPIR-V header when the build is configured.
  constexpr std::string_view kNames =
#include "opcode_names.inc"
      ;
  const std::string number = std::to_string(opcode());
  const std::size_t end = kNames.find("=" + number + ",");
  if (end == std::string_view::npos) return "opcode " + number;
  const std::size_t start = kNames.rfind(' ', end) + 1;
  return "Op" + std::string(kNames.substr(start, end - start));
}

std::size_t Function::index_of(Id label) const {
  const auto found = block_index.find(label);
  if (found == block_index.end()) refuse_malformed("a branch leads to no block");
  return found->second;
}

Module::Module(const Spirv& words) : index_(words), written_(index_.bound()) {
  Function* function = nullptr;
  for (const spirv::Instruction& plain : index_.instructions()) {
    const CheckedInstruction instruction(plain);
    const spv::Op opcode = instruction.opcode();
    const bool is_in_block = function && !function->blocks.empty() && !function->blocks.back().terminator;
    if ((opcode == spv::OpLine && !is_in_block) || opcode == spv::OpNoLine || opcode == spv::OpNop) continue;
    if (opcode == spv::OpFunction) {
      if (functions_.contains(instruction[1])) refuse_malformed("a function is defined twice");
      function = &functions_[checked(instruction[1])];
      function->return_type = instruction[0];
    } else if (opcode == spv::OpFunctionEnd) {
      function = nullptr;
    } else if (function) {
      read_in_function(instruction, *function);
    } else {
      read_global(instruction);
    }
  }
  if (entry_point_ == 0) refuse_malformed("it has no fragment entry point");
}

void Module::read_global(const CheckedInstruction& instruction) {
  switch (instruction.opcode()) {
    case spv::OpEntryPoint:
      if (instruction[0] == spv::ExecutionModelFragment && entry_point_ == 0) entry_point_ = instruction[1];
      return;
    case spv::OpDecorate: has_precise_arithmetic_ |= instruction[1] == spv::DecorationNoContraction; return;
    default: break;
  }
  if (instruction.opcode() >= spv::OpTypeVoid && instruction.opcode() <= spv::OpTypeForwardPointer) {
    read_type(instruction);
  } else if (instruction.result()) {
    globals_.push_back(instruction);
  }
}

void Module::read_type(const CheckedInstruction& instruction) {
  Type made;
  const auto make_sequence = [&](std::uint32_t count) {
    if (count == 0) refuse_malformed("a type has no elements");
    made = {Type::Kind::sequence, capped_slots(std::uint64_t{count} * type(instruction[1]).slots), instruction[1],
            count};
  };
  switch (instruction.opcode()) {
    case spv::OpTypeVoid:
    case spv::OpTypeFunction: break;
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
      if (instruction[1] != 32) refuse_unsupported(std::to_string(instruction[1]) + "-bit numbers");
      [[fallthrough]];
    case spv::OpTypeBool: made = {Type::Kind::scalar, 1}; break;
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
      if (instruction[2] > 4) refuse_malformed("a vector or matrix is too long");
      make_sequence(instruction[2]);
      break;
    case spv::OpTypeArray:
      if (index_.part_count(instruction[0]) == 0) refuse_unsupported("an array whose length is not a plain constant");
      make_sequence(index_.part_count(instruction[0]));
      break;
    case spv::OpTypeStruct:
      made.kind = Type::Kind::structure;
      for (const Id member : instruction.from(1)) {
        made.members.push_back(member);
        made.member_slots.push_back(made.slots);
        made.slots = capped_slots(std::uint64_t{made.slots} + type(member).slots);
      }
      break;
    case spv::OpTypePointer: made = {.kind = Type::Kind::pointer, .element = instruction[2]}; break;
    case spv::OpTypeImage:
      if (instruction[2] < spv::Dim2D || instruction[2] > spv::DimCube || instruction[4] != 0 || instruction[5] != 0) {
        refuse_unsupported("images other than 2D, 3D and cube textures");
      }
      made = {.kind = Type::Kind::image, .dimension = static_cast<spv::Dim>(instruction[2])};
      break;
    case spv::OpTypeSampledImage: made = type(instruction[1]); break;
    default: refuse_unsupported(instruction.name());
  }
  if (!types_.emplace(checked(instruction[0]), std::move(made)).second) refuse_malformed("a type is defined twice");
}

void Module::read_in_function(const CheckedInstruction& instruction, Function& function) {
  const spv::Op opcode = instruction.opcode();
  if (opcode == spv::OpFunctionParameter) return function.parameters.push_back(instruction);
  if (opcode == spv::OpLabel) {
    if (!function.block_index.emplace(checked(instruction[0]), function.blocks.size()).second) {
      refuse_malformed("a label is defined twice");
    }
    return function.blocks.push_back({.label = instruction[0]});
  }
  if (function.blocks.empty() || function.blocks.back().terminator) refuse_malformed("an instruction is in no block");
  BasicBlock& block = function.blocks.back();
  note_effects(instruction);
  if (opcode == spv::OpPhi) {
    block.phis.push_back(instruction);
  } else if (opcode == spv::OpLoopMerge || opcode == spv::OpSelectionMerge) {
    block.merge = instruction;
  } else if ((opcode >= spv::OpBranch && opcode <= spv::OpUnreachable) || opcode == spv::OpTerminateInvocation) {
    block.terminator = instruction;
    block.successors = instruction.successors();
  } else {
    block.body.push_back(instruction);
  }
}

void Module::note_effects(const CheckedInstruction& instruction) {
  const spv::Op opcode = instruction.opcode();
  switch (opcode) {
    case spv::OpStore:
    case spv::OpCopyMemory: written_[checked(index_.base_of(instruction[0]))] = true; break;
    case spv::OpFunctionCall:
    case spv::OpExtInst:
      for (const Id argument : instruction.from(opcode == spv::OpExtInst ? 4 : 3)) {
        if (const Id base = index_.base_of(argument); base < index_.bound()) written_[base] = true;
      }
      break;
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleProjImplicitLod: samples_with_implicit_level_ = true; break;
    default:
      takes_derivatives_ |= (opcode >= spv::OpDPdx && opcode <= spv::OpFwidthCoarse) || opcode == spv::OpImageQueryLod;
  }
}

Id Module::checked(Id id) const {
  if (id == 0 || id >= index_.bound()) refuse_malformed("an id is out of range");
  return id;
}

const Type& Module::type(Id id) const {
  const auto found = types_.find(id);
  if (found == types_.end()) refuse_malformed("an id that should name a type does not");
  return found->second;
}

const Function& Module::function(Id id) const {
  const auto found = functions_.find(id);
  if (found == functions_.end() || found->second.blocks.empty()) refuse_malformed("a called function has no body");
  return found->second;
}

}  // namespace fragplay::cpu
