#pragma once

#include <optional>
#include <vector>

#include "cpu/ir/builder.h"

namespace fragplay::cpu {

// For a pass that writes a new program: knows what each value and table of the old one has become.
class Copier {
 public:
  Copier(const IrProgram& input, Builder& output)
      : input_(input), output_(output), values_(input.size()), tables_(input.tables.size()) {}

  [[nodiscard]] Value& operator[](Value old) { return values_[old]; }

  // With new operands; an exit's is then the whole condition.
  [[nodiscard]] Instr renamed(Instr instr) {
    for (Value& arg : instr.args) arg = values_[arg];
    if (instr.op == Op::exit && instr.test().inverted) {
      instr.args[0] = output_.op(Op::bit_not, instr.args[0]);
    }
    return instr;
  }

  // Writes a renamed instruction that is pure.
  Value copy_pure(const Instr& instr) {
    if (reads_neighbours(instr.op) && output_.per_draw(instr.args[0]))
      return instr.op == Op::quad_first ? instr.args[0] : kZero;
    if (instr.op == Op::lookup) return output_.lookup(table(instr.table()), instr.args[0]);
    return is_arithmetic(instr.op) ? output_.op(instr.op, instr.args[0], instr.args[1], instr.args[2])
                                   : output_.pure(instr);
  }

  void roll_back(const Builder::Mark& mark) {
    output_.roll_back(mark);
    for (auto& table : tables_) {
      if (table >= mark.tables) table.reset();
    }
  }

 private:
  std::uint32_t table(std::uint32_t old) {
    if (!tables_[old]) {
      std::vector<Value> entries = input_.tables[old];
      for (Value& entry : entries) entry = values_[entry];
      tables_[old] = output_.add_table(entries);
    }
    return *tables_[old];
  }

  const IrProgram& input_;
  Builder& output_;
  std::vector<Value> values_;
  std::vector<std::optional<std::uint32_t>> tables_;
};

}  // namespace fragplay::cpu
