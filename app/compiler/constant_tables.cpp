#include "compiler/constant_tables.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <unordered_map>

#include "spirv/instruction.h"

namespace fragplay::compiler {
namespace {

class TableFiller {
 public:
  TableFiller(const Spirv& module, const ConstantTables& tables)
      : instructions_(spirv::instructions_of(module)), tables_(tables), next_id_(module[spirv::kBoundWord]) {
    for (const spirv::Instruction& instruction : instructions_) survey(instruction);
  }

  [[nodiscard]] bool has_work() const { return !variables_.empty(); }

  void write(Spirv& result) {
    bool in_functions = false;
    for (const spirv::Instruction& instruction : instructions_) {
      const spv::Op opcode = instruction.op;
      if (opcode == spv::OpFunction && !in_functions) {
        in_functions = true;
        write_variables(result);
      }
      if (opcode == spv::OpLoad && variables_.contains(instruction[2])) {
        spirv::append_instruction(result, spv::OpCopyObject,
                                  {instruction[0], instruction[1], variables_[instruction[2]].value});
      } else if (!describes_variable(instruction)) {
        spirv::append_instruction(result, instruction.op, {}, instruction.operands);
      }
    }
    result[spirv::kBoundWord] = next_id_;
  }

 private:
  struct Variable {
    const std::vector<std::uint32_t>* scalars = nullptr;  // null for zero
    std::uint32_t pointer_type = 0;
    std::uint32_t value = 0;
    bool indexed = false;
  };

  void survey(const spirv::Instruction& instruction) {
    const spv::Op opcode = instruction.op;
    if (opcode == spv::OpName) {
      const std::string_view name = instruction.text_from(1);
      if (name == kZeroVariable) variables_[instruction[0]] = {};
      if (name.starts_with(kTableVariable)) {
        variables_[instruction[0]] = {&tables_.at(std::strtoul(name.data() + kTableVariable.size(), nullptr, 10))};
      }
    } else if (opcode >= spv::OpTypeVoid && opcode <= spv::OpTypePointer) {
      definitions_[instruction[0]] = instruction;
    } else if (opcode == spv::OpConstant) {
      definitions_[instruction[1]] = instruction;
      known_[{instruction[0], instruction[2]}] = instruction[1];
    } else if (opcode == spv::OpVariable && variables_.contains(instruction[1])) {
      variables_[instruction[1]].pointer_type = instruction[0];
    } else if (opcode == spv::OpAccessChain && variables_.contains(instruction[2])) {
      variables_[instruction[2]].indexed = true;
    }
  }

  [[nodiscard]] bool describes_variable(const spirv::Instruction& instruction) const {
    const spv::Op opcode = instruction.op;
    if (opcode == spv::OpVariable) return variables_.contains(instruction[1]);
    return (opcode == spv::OpName || opcode == spv::OpDecorate) && variables_.contains(instruction[0]);
  }

  void write_variables(Spirv& result) {
    for (auto& [id, variable] : variables_) {
      const std::uint32_t type = definitions_.at(variable.pointer_type)[2];
      const std::uint32_t* scalars = variable.scalars ? variable.scalars->data() : nullptr;
      variable.value = scalars ? constant(type, scalars, result) : define(spv::OpConstantNull, {type}, result);
      if (!variable.indexed) continue;
      spirv::append_instruction(result, spv::OpVariable,
                                {variable.pointer_type, id, spv::StorageClassPrivate, variable.value});
    }
  }

  // Uses up as many of `scalars` as the type holds.
  std::uint32_t constant(std::uint32_t type_id, const std::uint32_t*& scalars, Spirv& result) {
    const spirv::Instruction type = definitions_.at(type_id);
    switch (type.op) {
      case spv::OpTypeBool: {
        const std::uint32_t truth = *scalars++;
        return define(truth ? spv::OpConstantTrue : spv::OpConstantFalse, {type_id, truth}, result);
      }
      case spv::OpTypeInt:
      case spv::OpTypeFloat: return define(spv::OpConstant, {type_id, *scalars++}, result);
      default: break;
    }
    const bool is_struct = type.op == spv::OpTypeStruct;
    const std::size_t count = is_struct                     ? type.operands.size() - 1
                              : type.op == spv::OpTypeArray ? definitions_.at(type[2])[2]
                                                            : type[2];
    Spirv key{type_id};
    for (std::size_t i = 0; i < count; ++i) key.push_back(constant(type[is_struct ? 1 + i : 1], scalars, result));
    return define(spv::OpConstantComposite, std::move(key), result);
  }

  // `key` is the type, then the operands.
  std::uint32_t define(spv::Op opcode, Spirv key, Spirv& result) {
    const auto [entry, is_new] = known_.try_emplace(std::move(key), next_id_);
    if (!is_new) return entry->second;
    const bool has_operands = opcode == spv::OpConstant || opcode == spv::OpConstantComposite;
    const std::span<const std::uint32_t> words = entry->first;
    spirv::append_instruction(result, opcode, {words[0], next_id_}, words.subspan(has_operands ? 1 : words.size()));
    return next_id_++;
  }

  std::vector<spirv::Instruction> instructions_;
  const ConstantTables& tables_;
  std::uint32_t next_id_;
  std::map<std::uint32_t, Variable> variables_;
  std::unordered_map<std::uint32_t, spirv::Instruction> definitions_;
  std::map<Spirv, std::uint32_t> known_;
};

}  // namespace

Spirv fill_constant_tables(Spirv module, const ConstantTables& tables) {
  TableFiller filler(module, tables);
  if (!filler.has_work()) return module;
  Spirv result(module.begin(), module.begin() + spirv::kHeaderWords);
  result.reserve(module.size());
  filler.write(result);
  return result;
}

}  // namespace fragplay::compiler
