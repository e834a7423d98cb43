#include "compiler/constant_tables.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <unordered_map>

#include "compiler/spirv_words.h"

namespace fragplay::compiler {
namespace {

class TableFiller {
 public:
  TableFiller(const Spirv& module, const ConstantTables& tables)
      : instructions_(instructions_of(module)), tables_(tables), next_id_(module[kSpirvBoundWord]) {
    for (const Instruction& instruction : instructions_) survey(instruction);
  }

  [[nodiscard]] bool has_work() const { return !variables_.empty(); }

  void write(Spirv& result) {
    bool in_functions = false;
    for (const Instruction& instruction : instructions_) {
      const std::uint32_t opcode = instruction.opcode();
      if (opcode == SpvOpFunction && !in_functions) {
        in_functions = true;
        write_variables(result);
      }
      if (opcode == SpvOpLoad && variables_.contains(instruction[3])) {
        append_instruction(result, SpvOpCopyObject, {instruction[1], instruction[2], variables_[instruction[3]].value});
      } else if (!describes_variable(instruction)) {
        result.insert(result.end(), instruction.words.begin(), instruction.words.end());
      }
    }
    result[kSpirvBoundWord] = next_id_;
  }

 private:
  struct Variable {
    const std::vector<std::uint32_t>* scalars = nullptr;  // null for zero
    std::uint32_t pointer_type = 0;
    std::uint32_t value = 0;
    bool indexed = false;
  };

  void survey(const Instruction& instruction) {
    const std::uint32_t opcode = instruction.opcode();
    if (opcode == SpvOpName) {
      const std::string_view name = instruction.text_from(2);
      if (name == kZeroVariable) variables_[instruction[1]] = {};
      if (name.starts_with(kTableVariable)) {
        variables_[instruction[1]] = {&tables_.at(std::strtoul(name.data() + kTableVariable.size(), nullptr, 10))};
      }
    } else if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer) {
      definitions_[instruction[1]] = instruction;
    } else if (opcode == SpvOpConstant) {
      definitions_[instruction[2]] = instruction;
      known_[{instruction[1], instruction[3]}] = instruction[2];
    } else if (opcode == SpvOpVariable && variables_.contains(instruction[2])) {
      variables_[instruction[2]].pointer_type = instruction[1];
    } else if (opcode == SpvOpAccessChain && variables_.contains(instruction[3])) {
      variables_[instruction[3]].indexed = true;
    }
  }

  [[nodiscard]] bool describes_variable(const Instruction& instruction) const {
    const std::uint32_t opcode = instruction.opcode();
    if (opcode == SpvOpVariable) return variables_.contains(instruction[2]);
    return (opcode == SpvOpName || opcode == SpvOpDecorate) && variables_.contains(instruction[1]);
  }

  void write_variables(Spirv& result) {
    for (auto& [id, variable] : variables_) {
      const std::uint32_t type = definitions_.at(variable.pointer_type)[3];
      const std::uint32_t* scalars = variable.scalars ? variable.scalars->data() : nullptr;
      variable.value = scalars ? constant(type, scalars, result) : define(SpvOpConstantNull, {type}, result);
      if (!variable.indexed) continue;
      append_instruction(result, SpvOpVariable, {variable.pointer_type, id, SpvStorageClassPrivate, variable.value});
    }
  }

  // Uses up as many of `scalars` as the type holds.
  std::uint32_t constant(std::uint32_t type_id, const std::uint32_t*& scalars, Spirv& result) {
    const Instruction type = definitions_.at(type_id);
    switch (type.opcode()) {
      case SpvOpTypeBool: {
        const std::uint32_t truth = *scalars++;
        return define(truth ? SpvOpConstantTrue : SpvOpConstantFalse, {type_id, truth}, result);
      }
      case SpvOpTypeInt:
      case SpvOpTypeFloat: return define(SpvOpConstant, {type_id, *scalars++}, result);
      default: break;
    }
    const bool is_struct = type.opcode() == SpvOpTypeStruct;
    const std::size_t count = is_struct                         ? type.words.size() - 2
                              : type.opcode() == SpvOpTypeArray ? definitions_.at(type[3])[3]
                                                                : type[3];
    Spirv key{type_id};
    for (std::size_t i = 0; i < count; ++i) key.push_back(constant(type[is_struct ? 2 + i : 2], scalars, result));
    return define(SpvOpConstantComposite, std::move(key), result);
  }

  // `key` is the type, then the operands.
  std::uint32_t define(std::uint32_t opcode, Spirv key, Spirv& result) {
    const auto [entry, is_new] = known_.try_emplace(std::move(key), next_id_);
    if (!is_new) return entry->second;
    const bool has_operands = opcode == SpvOpConstant || opcode == SpvOpConstantComposite;
    const std::span<const std::uint32_t> words = entry->first;
    append_instruction(result, opcode, {words[0], next_id_}, words.subspan(has_operands ? 1 : words.size()));
    return next_id_++;
  }

  std::vector<Instruction> instructions_;
  const ConstantTables& tables_;
  std::uint32_t next_id_;
  std::map<std::uint32_t, Variable> variables_;
  std::unordered_map<std::uint32_t, Instruction> definitions_;
  std::map<Spirv, std::uint32_t> known_;
};

}  // namespace

Spirv fill_constant_tables(Spirv module, const ConstantTables& tables) {
  TableFiller filler(module, tables);
  if (!filler.has_work()) return module;
  Spirv result(module.begin(), module.begin() + kSpirvHeaderWords);
  result.reserve(module.size());
  filler.write(result);
  return result;
}

}  // namespace fragplay::compiler
