#include "cpu/bytecode/gates.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace fragplay::cpu {
namespace {

// Work is in the units of OpInfo::cost. The figures come from timing a sample of real shaders.
constexpr float kStoppingWork = 60;  // mostly cache misses when the tile goes on
constexpr float kMovingWork = 15;    // for each register, for a whole tile
constexpr float kWorkBetweenStops = 800;
constexpr float kFullestStop = 0.6F;
constexpr float kEmptiestStop = 0.08F;
constexpr float kGuessedShareOfBranch = 0.75F;
constexpr Value kLeastGateDistance = 100;
constexpr Value kLongestRegion = 30'000;

class GatePlanner {
 public:
  GatePlanner(const IrProgram& program, const Divergence& divergence, const RegisterAllocator& allocator)
      : program_(program),
        divergence_(divergence),
        allocator_(allocator),
        nesting_(program),
        seen_in_(allocator.count()) {}

  std::vector<GatePlan> run() {
    struct OpenBlock {
      Value begin, last_gate;
    };
    std::vector<GatePlan> plans;
    std::vector<OpenBlock> open;
    for (Value index = program_.prologue_size; index < program_.size(); ++index) {
      const Instr& instr = program_.code[index];
      if (instr.op == Op::begin && divergence_.labels[instr.label()]) open.push_back({index, 0});
      if (instr.op == Op::end && divergence_.labels[instr.label()]) open.pop_back();
      // The packed pixels must go straight to the block's end, not round a loop that began before the gate.
      if (open.empty() || nesting_.loop[index] > open.back().begin || !may_thin_out(index)) continue;
      if (instr.op != Op::loop && open.back().last_gate != 0 && index < open.back().last_gate + kLeastGateDistance)
        continue;
      open.back().last_gate = index;
      if (std::optional<GatePlan> plan = plan_at(index, open.back().begin)) plans.push_back(std::move(*plan));
    }
    return plans;
  }

 private:
  [[nodiscard]] bool is_divergent_exit(Value index) const {
    return program_.code[index].op == Op::exit && divergence_.values[index];
  }

  [[nodiscard]] bool may_thin_out(Value index) const {
    const Instr& instr = program_.code[index];
    if (instr.op == Op::end) {  // an else, or the tail of a loop
      const Instr& before = program_.code[index - 1];
      return divergence_.labels[instr.label()] &&
             (before.op == Op::repeat || (before.op == Op::exit && before.args[0] == kTrue));
    }
    if (instr.op != Op::loop) return is_divergent_exit(index);
    for (Value inside = index; inside < nesting_.closer[index]; ++inside) {
      const Instr& exit = program_.code[inside];
      if (exit.op != Op::exit || nesting_.begin_of[exit.label()] > index) continue;
      if (is_divergent_exit(inside) || (divergence_.labels[exit.label()] && nesting_.parent[inside] != index))
        return true;
    }
    return false;
  }

  // Nothing if the code depends on where in a tile a pixel is.
  [[nodiscard]] std::optional<float> work_between(Value first, Value last) const {
    float work = 0;
    std::vector<float> weights{1};
    for (Value index = first; index < last; ++index) {
      const Op op = program_.code[index].op;
      if (reads_neighbours(op) || op == Op::pixel_x || op == Op::pixel_y || has_effect(op)) return std::nullopt;
      if (op == Op::begin || op == Op::loop) {
        weights.push_back(weights.back() * (op == Op::loop ? kGuessedRounds : kGuessedShareOfBranch));
      } else if ((op == Op::end || op == Op::repeat) && weights.size() > 1) {
        weights.pop_back();
      } else if (divergence_.values[index]) {
        work += weights.back() * static_cast<float>(info(op).cost);
      }
    }
    return std::min(work, 1e6F);
  }

  std::optional<GatePlan> plan_at(Value after, Value begin) {
    const Value end = nesting_.closer[begin];
    std::optional<float> work = end - after < kLongestRegion ? work_between(after + 1, end) : std::nullopt;
    if (!work || *work < kStoppingWork / 8) return std::nullopt;
    GatePlan plan{.after = after};
    if (program_.code[after].op == Op::loop) {
      const float round = std::max(*work_between(after + 1, nesting_.closer[after]), kStoppingWork / 8);
      plan.period = std::bit_ceil(static_cast<std::uint32_t>(kWorkBetweenStops / round / 2) + 1);
      work = round * static_cast<float>(plan.period) * 2;
    }
    const float moved = list_live_registers(plan, end);
    plan.most_active =
        std::min((0.8F * *work - kStoppingWork - kMovingWork / 3 * moved) / (1.2F * (*work + kMovingWork * moved)),
                 kFullestStop);
    return plan.most_active >= kEmptiestStop ? std::optional(std::move(plan)) : std::nullopt;
  }

  // Fills in the plan's live-in and live-out registers, and returns how many vectors packing has to move.
  float list_live_registers(GatePlan& plan, Value end) {
    std::uint32_t registers = 0;
    const auto note = [&](VirtualRegister reg, bool varies, bool writes) {
      Seen& seen = seen_in_[reg];
      const std::size_t before = plan.read.size() + plan.written.size();
      if (seen.touched != plan.after && allocator_.is_live_after(reg, plan.after)) plan.read.push_back(reg);
      if (writes && seen.written != plan.after && allocator_.is_live_after(reg, end)) plan.written.push_back(reg);
      seen.touched = plan.after;
      if (writes) seen.written = plan.after;
      if (varies) registers += allocator_.slots_of(reg) * (plan.read.size() + plan.written.size() - before);
    };
    for (Value index = plan.after + 1; index < end; ++index) {
      const Instr& instr = program_.code[index];
      for (const Value arg : instr.operands()) {
        if (arg >= program_.prologue_size) note(allocator_.of_value(arg), divergence_.values[arg], false);
      }
      note(allocator_.of_value(index), divergence_.values[index], true);
      if (accesses_variable(instr.op)) {
        note(allocator_.of_variable(instr.variable()), divergence_.variables[instr.variable()], instr.op != Op::load);
      }
    }
    return static_cast<float>(registers);
  }

  // The last gate for which a virtual register was met.
  struct Seen {
    Value touched = 0, written = 0;
  };

  const IrProgram& program_;
  const Divergence& divergence_;
  const RegisterAllocator& allocator_;
  Nesting nesting_;
  std::vector<Seen> seen_in_;
};

}  // namespace

std::vector<GatePlan> plan_gates(const IrProgram& program, const Divergence& divergence,
                                 const RegisterAllocator& allocator) {
  return GatePlanner(program, divergence, allocator).run();
}

}  // namespace fragplay::cpu
