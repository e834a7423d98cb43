// Everything starts as uniform, and divergence spreads from the pixel's position to all that depends on it.
//
// An exit is divergent if its condition is, or if it lies in a divergent block inside its target: then only some of
// the pixels that entered the target reach it. Pixels that leave for a block further out never arrive, so they do not
// count. That is why the counter of a loop with a divergent `break` stays a scalar.
#include <algorithm>

#include "cpu/passes/passes.h"

namespace fragplay::cpu {
namespace {

bool is_source(Op op) {
  return op == Op::pixel_x || op == Op::pixel_y || op == Op::output || op == Op::access || reads_neighbours(op);
}

// The nodes are the instructions, then the variables, then the labels. Each is visited once.
class DivergenceAnalysis {
 public:
  explicit DivergenceAnalysis(const IrProgram& program)
      : program_(program),
        nesting_(program),
        divergent_(label_node(program.label_count)),
        last_edge_(divergent_.size()) {
    edges_.reserve(2 * std::size_t{program.size()});
    for (VariableId index = 0; index < program.variables.size(); ++index) {
      const Variable& variable = program.variables[index];
      if (variable.kind == Variable::Kind::memory) reach(variable_node(index));
      if (variable.kind == Variable::Kind::merged) connect(label_node(variable.label), variable_node(index));
    }
    for (Value index = program.prologue_size; index < program.size(); ++index) connect_instruction(index);
    while (!pending_.empty()) {
      const Node node = pending_.back();
      pending_.pop_back();
      for (std::uint32_t edge = last_edge_[node]; edge != 0; edge = edges_[edge].previous) reach(edges_[edge].to);
      if (node >= label_node(0)) reach_targets_from(nesting_.begin_of[node - label_node(0)]);
    }
  }

  void write_to(Divergence& result) const {
    const auto first = divergent_.begin();
    result.values.assign(first, first + variable_node(0));
    result.variables.assign(first + variable_node(0), first + label_node(0));
    result.labels.assign(first + label_node(0), divergent_.end());
  }

 private:
  using Node = std::uint32_t;

  struct Edge {
    Node to;
    std::uint32_t previous;  // from the same node; 0 is none
  };

  [[nodiscard]] Node variable_node(VariableId variable) const { return program_.size() + variable; }
  [[nodiscard]] Node label_node(Label label) const {
    return variable_node(static_cast<VariableId>(program_.variables.size())) + label;
  }

  void reach(Node node) {
    if (divergent_[node]) return;
    divergent_[node] = true;
    pending_.push_back(node);
  }

  void connect(Node from, Node to) {
    edges_.push_back({to, last_edge_[from]});
    last_edge_[from] = static_cast<std::uint32_t>(edges_.size() - 1);
  }

  void connect_instruction(Value index) {
    const Instr& instr = program_.code[index];
    for (const Value arg : instr.operands()) {
      if (arg >= program_.prologue_size) connect(arg, index);
    }
    if (is_source(instr.op)) reach(index);
    if (instr.op == Op::exit) {
      connect(index, label_node(instr.label()));
      exits_.push_back(index);
    } else if (accesses_variable(instr.op)) {
      connect(index, variable_node(instr.variable()));
      connect(variable_node(instr.variable()), index);
    }
  }

  // The targets of the exits that leave a divergent block for one around it.
  void reach_targets_from(Value block) {
    for (auto exit = std::ranges::lower_bound(exits_, block); exit != exits_.end() && *exit < nesting_.closer[block];
         ++exit) {
      const Label target = program_.code[*exit].label();
      if (nesting_.begin_of[target] < block) reach(label_node(target));
    }
  }

  const IrProgram& program_;
  Nesting nesting_;
  std::vector<std::uint8_t> divergent_;
  std::vector<std::uint32_t> last_edge_;
  std::vector<Edge> edges_{Edge{}};
  std::vector<Value> exits_;
  std::vector<Node> pending_;
};

}  // namespace

Divergence::Divergence(const IrProgram& program) { DivergenceAnalysis(program).write_to(*this); }

}  // namespace fragplay::cpu
