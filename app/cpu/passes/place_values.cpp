// After Click, "Global Code Motion / Global Value Numbering" (1995). A run is a stretch of code with no way in or out
// but at its ends. A value goes to the last run that dominates all its uses, and from there out of every loop that its
// operands allow.
#include <algorithm>

#include "cpu/passes/passes.h"

namespace fragplay::cpu {
namespace {

using RunId = std::uint32_t;
constexpr RunId kNoRun = ~RunId{0};

struct Run {
  RunId dominator = 0;
  RunId before_loop = kNoRun;  // the run that leads into the innermost loop around this one
};

class Runs {
 public:
  explicit Runs(const IrProgram& program) : of_(program.size()) {
    std::vector<RunId> reaching_end(program.label_count, kNoRun);
    const auto reach = [&](Label label, RunId from) {
      reaching_end[label] = reaching_end[label] == kNoRun ? from : common_dominator(reaching_end[label], from);
    };
    bool falls_through = true;
    for (Value index = program.prologue_size; index < program.size(); ++index) {
      const Instr& instr = program.code[index];
      const auto current = static_cast<RunId>(runs_.size() - 1);
      const RunId before_loop = runs_.back().before_loop;
      of_[index] = current;
      if (instr.op == Op::exit) {
        reach(instr.label(), current);
        falls_through = instr.args[0] != kTrue;
        runs_.push_back({current, before_loop});
      } else if (instr.op == Op::end) {
        if (falls_through || reaching_end[instr.label()] == kNoRun) reach(instr.label(), current);
        falls_through = true;
        runs_.push_back({reaching_end[instr.label()], before_loop});
      } else if (instr.op == Op::loop) {
        runs_.push_back({current, current});
      } else if (instr.op == Op::repeat) {
        falls_through = false;
        runs_.push_back({before_loop, runs_[before_loop].before_loop});
      }
    }
  }

  [[nodiscard]] RunId of(Value index) const { return of_[index]; }
  [[nodiscard]] std::size_t count() const { return runs_.size(); }

  [[nodiscard]] RunId common_dominator(RunId a, RunId b) const {
    while (a != b) {
      RunId& later = a > b ? a : b;
      later = runs_[later].dominator;
    }
    return a;
  }

  [[nodiscard]] RunId out_of_loops(RunId run, RunId earliest) const {
    while (runs_[run].before_loop != kNoRun && runs_[run].before_loop >= earliest) run = runs_[run].before_loop;
    return run;
  }

 private:
  std::vector<Run> runs_{Run{}};
  std::vector<RunId> of_;
};

}  // namespace

IrProgram place_values(IrProgram program) {
  const Runs runs(program);
  std::vector<RunId> earliest(program.size());
  for (Value index = program.prologue_size; index < program.size(); ++index) {
    const Instr& instr = program.code[index];
    if (!can_move(instr.op)) earliest[index] = runs.of(index);
    for (const Value arg : instr.operands()) earliest[index] = std::max(earliest[index], earliest[arg]);
  }

  std::vector<RunId> place(program.size(), kNoRun);
  for (Value index = program.size(); index-- > program.prologue_size;) {
    const Instr& instr = program.code[index];
    const bool moves = can_move(instr.op) && place[index] != kNoRun;
    place[index] = moves ? runs.out_of_loops(place[index], earliest[index]) : runs.of(index);
    for (const Value arg : instr.operands()) {
      if (arg < program.prologue_size || !can_move(program.code[arg].op)) continue;
      place[arg] = place[arg] == kNoRun ? place[index] : runs.common_dominator(place[arg], place[index]);
    }
  }

  std::vector<Value> order(program.size());
  for (Value index = 0; index < program.size(); ++index) {
    order[index] = index;
    if (program.code[index].op == Op::component) place[index] = place[program.code[index].args[0]];
  }
  // What has moved into a run from before goes after the loads that open it, and the run's last instruction stays last.
  const auto rank = [&](Value index) {
    const Instr& instr = program.code[index];
    const bool opens = instr.op == Op::load && program.variables[instr.variable()].kind != Variable::Kind::memory;
    return std::uint64_t{place[index]} * 3 + (ends_run(instr.op) ? 2 : opens ? 0 : 1);
  };
  std::stable_sort(order.begin() + program.prologue_size, order.end(),
                   [&](Value a, Value b) { return rank(a) < rank(b); });
  return reorder(std::move(program), order);
}

}  // namespace fragplay::cpu
