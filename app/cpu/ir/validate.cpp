#include "cpu/ir/validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "demo/module_interface.h"

namespace fragplay::cpu {
namespace {

class Validator {
 public:
  explicit Validator(const IrProgram& program)
      : program_(program), loop_of_(program.size()), is_open_(program.size()), begin_of_(program.label_count) {}

  std::optional<std::string> run() {
    if (program_.prologue_size <= kTrue || program_.prologue_size > program_.size() ||
        program_.code[kZero] != Instr{} || program_.code[kTrue] != Instr::constant(~0U)) {
      return "the program does not start with its two constants";
    }
    for (Value index = 0; index < program_.size(); ++index) {
      for (const auto check : {&Validator::check_operands, &Validator::check_names, &Validator::check_nesting}) {
        if (const char* broken = (this->*check)(index)) {
          return fmt::format("%{} ({}) {}", index, info(program_.code[index].op).name, broken);
        }
      }
    }
    if (!open_.empty()) return fmt::format("%{} is never closed", open_.back());
    return std::nullopt;
  }

 private:
  // Each of these returns what is wrong with the instruction, or null.
  const char* check_operands(Value index) {
    const Instr& instr = program_.code[index];
    const bool needs_pixel = !is_pure(instr.op) || instr.op == Op::pixel_x || instr.op == Op::pixel_y;
    if (index < program_.prologue_size && needs_pixel) return "cannot run once a draw";
    for (const Value operand : instr.operands()) {
      if (operand >= index) return "uses a value before it is computed";
      if (!has_value(program_.code[operand].op)) return "uses an instruction that has no value";
      if (loop_of_[operand] != 0 && !is_open_[loop_of_[operand]])
        return "uses a value that has not left its loop in a variable";
      if (reads_texture(program_.code[operand].op) != (instr.op == Op::component))
        return "mixes texels and their components";
    }
    return nullptr;
  }

  const char* check_names(Value index) {
    const Instr& instr = program_.code[index];
    if (accesses_variable(instr.op) && instr.variable() >= program_.variables.size()) return "names no variable";
    if ((reads_texture(instr.op) || instr.op == Op::mipmapped) && instr.channel() >= kMaxChannels)
      return "names no channel";
    if (has_label(instr.op) && instr.label() >= program_.label_count) return "names no label";
    if (instr.op != Op::lookup) return nullptr;
    if (instr.table() >= program_.tables.size() || program_.tables[instr.table()].empty()) return "names no table";
    const bool is_per_draw = std::ranges::max(program_.tables[instr.table()]) < program_.prologue_size;
    return is_per_draw ? nullptr : "has a table whose entries are not computed once a draw";
  }

  const char* check_nesting(Value index) {
    const Instr& instr = program_.code[index];
    loop_of_[index] = loop_;
    if (instr.op == Op::begin && std::exchange(begin_of_[instr.label()], index) != 0)
      return "has the label of another block";
    if (instr.op == Op::exit && !is_open_[begin_of_[instr.label()]]) return "leaves a block that it is not in";
    if (instr.op == Op::begin || instr.op == Op::loop) {
      open_.push_back(index);
      is_open_[index] = true;
      if (instr.op == Op::loop) loop_ = index;
    } else if (instr.op == Op::end || instr.op == Op::repeat) {
      const Value opener = instr.op == Op::end ? begin_of_[instr.label()] : loop_;
      if (open_.empty() || open_.back() != opener) return "does not close what was opened last";
      open_.pop_back();
      is_open_[opener] = false;
      loop_ = loop_of_[opener];
    }
    return nullptr;
  }

  const IrProgram& program_;
  std::vector<Value> loop_of_;  // for each instruction, the loop around it
  std::vector<bool> is_open_;   // for each `begin` and `loop`
  std::vector<Value> begin_of_, open_;
  Value loop_ = 0;
};

}  // namespace

std::optional<std::string> find_broken_rule(const IrProgram& program) { return Validator(program).run(); }

}  // namespace fragplay::cpu
