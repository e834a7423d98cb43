#include <algorithm>
#include <bit>
#include <utility>

#include "cpu/passes/passes.h"

namespace fragplay::cpu {
namespace {

// Finds what the output depends on. A block or loop matters when it holds an effect that does; then so do its exits.
class Liveness {
 public:
  explicit Liveness(const IrProgram& program)
      : program_(program),
        nesting_(program),
        live_(program.size()),
        live_tables_(program.tables.size()),
        last_write_(program.variables.size()),
        last_exit_(program.label_count),
        previous_(program.size()) {
    std::vector<bool> can_be_left(program.size());
    for (Value index = program.prologue_size; index < program.size(); ++index) {
      const Instr& instr = program.code[index];
      if (instr.op == Op::store || instr.op == Op::clear) {
        previous_[index] = std::exchange(last_write_[instr.variable()], index);
      } else if (instr.op == Op::exit) {
        previous_[index] = std::exchange(last_exit_[instr.label()], index);
        const Value block = nesting_.begin_of[instr.label()];
        for (Value loop = nesting_.loop[index]; loop > block; loop = nesting_.loop[loop]) can_be_left[loop] = true;
      }
      // A loop that never ends must not seem to.
      const bool endless = instr.op == Op::repeat && !can_be_left[nesting_.loop[index]];
      if (endless || has_effect(instr.op)) reach(index);
    }
    reach(kZero);
    reach(kTrue);
    while (!pending_.empty()) {
      const Value index = pending_.back();
      pending_.pop_back();
      follow(index);
    }
  }

  [[nodiscard]] std::vector<Value> instructions() const {
    std::vector<Value> order;
    for (Value index = 0; index < program_.size(); ++index) {
      if (live_[index]) order.push_back(index);
    }
    return order;
  }
  [[nodiscard]] bool uses_table(std::size_t table) const { return live_tables_[table]; }

 private:
  void reach(Value index) {
    if (live_[index]) return;
    live_[index] = true;
    pending_.push_back(index);
  }

  void reach_chain(Value& last) {
    for (Value index = std::exchange(last, 0); index != 0; index = previous_[index]) reach(index);
  }

  void follow(Value index) {
    const Instr& instr = program_.code[index];
    for (const Value arg : instr.operands()) reach(arg);
    if (!is_pure(instr.op)) reach(nesting_.parent[index]);
    if (instr.op == Op::begin || instr.op == Op::loop) reach(nesting_.closer[index]);
    if (instr.op == Op::begin) reach_chain(last_exit_[instr.label()]);
    if (instr.op == Op::load) reach_chain(last_write_[instr.variable()]);
    if (instr.op == Op::lookup && !live_tables_[instr.table()]) {
      live_tables_[instr.table()] = true;
      for (const Value entry : program_.tables[instr.table()]) reach(entry);
    }
  }

  const IrProgram& program_;
  Nesting nesting_;
  std::vector<bool> live_, live_tables_;
  std::vector<Value> last_write_, last_exit_, previous_;  // chains of a variable's writes and of a label's exits
  std::vector<Value> pending_;
};

IrProgram remove_dead_code(IrProgram program) {
  const Liveness liveness(program);
  for (std::size_t table = 0; table < program.tables.size(); ++table) {
    if (!liveness.uses_table(table)) program.tables[table].clear();
  }
  const std::vector<Value> order = liveness.instructions();
  return reorder(std::move(program), order);
}

// Marks the exits that lead to where the program would go anyway.
std::vector<bool> find_idle_exits(const IrProgram& program) {
  std::vector<bool> idle(program.size());
  std::vector<Value> run_of(program.label_count);  // a run is a row of ends with nothing between them
  Value run = 1;
  for (Value index = program.size(); index-- > program.prologue_size;) {
    const Instr& instr = program.code[index];
    if (instr.op == Op::end) {
      run_of[instr.label()] = run;
    } else if (instr.op == Op::exit && run_of[instr.label()] == run) {
      idle[index] = true;
    } else {
      ++run;
    }
  }
  return idle;
}

IrProgram tighten_blocks(IrProgram program) {
  const Nesting nesting(program);
  const std::vector<bool> idle = find_idle_exits(program);

  // Each begin goes before the outermost construct that holds its first exit; inner ones have moved by then.
  std::vector<Value> first_exit(program.label_count);
  std::vector<Value> start(program.size());
  std::vector<std::pair<Value, Value>> begins;  // new place, begin
  for (Value index = program.prologue_size; index < program.size(); ++index) {
    const Instr& instr = program.code[index];
    start[index] = index;
    if (instr.op == Op::exit && !idle[index] && first_exit[instr.label()] == 0) first_exit[instr.label()] = index;
    if (instr.op != Op::end) continue;
    const Value block = nesting.parent[index];
    Value place = first_exit[instr.label()];
    start[block] = index;
    if (place == 0) continue;
    for (Value around = nesting.parent[place]; around != block; around = nesting.parent[around]) {
      place = std::min(place, start[around]);
    }
    start[block] = place;
    begins.emplace_back(place, block);
  }
  std::ranges::sort(begins);

  std::vector<Value> order;
  auto next = begins.begin();
  for (Value index = 0; index < program.size(); ++index) {
    const Instr& instr = program.code[index];
    for (; next != begins.end() && next->first == index; ++next) order.push_back(next->second);
    const bool dropped =
        instr.op == Op::begin || idle[index] || (instr.op == Op::end && first_exit[instr.label()] == 0);
    if (!dropped) order.push_back(index);
  }
  return reorder(std::move(program), order);
}

}  // namespace

IrProgram clean_up(IrProgram program) { return tighten_blocks(remove_dead_code(std::move(program))); }

}  // namespace fragplay::cpu
