#include "spirv/passes/read_late.h"

#include <unordered_set>

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

// Indices, conditions, and what is stored or passed, are used where they are read.
bool takes_operands(const Instruction& in) {
  return in.result() && !in.is_access_chain() && in.op != spv::OpFunctionCall && in.op != spv::OpPhi &&
         in.op != spv::OpVectorExtractDynamic && in.op != spv::OpVectorInsertDynamic;
}

// A read moves down to its first use, so that of `i++` stays before the store.
class LateReader : Rewriter {
 public:
  explicit LateReader(const Spirv& module) : Rewriter(module) {}

  Spirv rewrite() {
    for (const Instruction& in : old_.code()) survey(in);
    copy_head();
    for (const Instruction& in : old_.code()) {
      for (auto [step, end] = steps_before_.equal_range(&in); step != end; ++step) copy(*step->second);
      if (!moved_.contains(&in)) copy(in);
    }
    return assemble();
  }

 private:
  struct Read {
    Id variable = 0;
    std::vector<const Instruction*> steps;  // the load, and any swizzles
  };

  void survey(const Instruction& in) {
    const bool swizzles = in.op == spv::OpVectorShuffle && in.argument(0) == in.argument(1);
    for (const Id input : in.inputs()) {
      auto read = unused_reads_.extract(input);
      if (!read) continue;
      if (swizzles) {
        read.key() = in.result();
        read.mapped().steps.push_back(&in);
        unused_reads_.insert(std::move(read));
      } else if (takes_operands(in) && has_changed(read.mapped())) {
        for (const Instruction* step : read.mapped().steps) steps_before_.emplace(&in, step);
        moved_.insert(read.mapped().steps.begin(), read.mapped().steps.end());
      }
    }
    if (in.op == spv::OpStore) last_stores_[old_.base_of(in.pointer())] = &in;
    if (in.op == spv::OpFunctionCall) last_call_ = &in;
    if (in.op == spv::OpLoad && is_fixed(in.pointer()))
      unused_reads_[in.result()] = {old_.base_of(in.pointer()), {&in}};
  }

  [[nodiscard]] bool is_fixed(Id pointer) const {
    const Instruction& chain = old_.definition(pointer);
    const auto is_constant = [this](Id index) { return old_.number(index).has_value(); };
    return !chain.is_access_chain() || std::ranges::all_of(chain.indices(), is_constant);
  }

  [[nodiscard]] bool has_changed(const Read& read) const {
    const Instruction* const load = read.steps.front();
    const Instruction& variable = old_.definition(read.variable);
    const bool is_global = variable.op == spv::OpVariable && variable.storage() == spv::StorageClassPrivate;
    const auto store = last_stores_.find(read.variable);
    return (store != last_stores_.end() && store->second > load) || (is_global && last_call_ && last_call_ > load);
  }

  std::unordered_map<Id, Read> unused_reads_;
  std::unordered_map<Id, const Instruction*> last_stores_;  // by variable
  const Instruction* last_call_ = nullptr;
  std::multimap<const Instruction*, const Instruction*> steps_before_;
  std::unordered_set<const Instruction*> moved_;
};

}  // namespace

Spirv read_late(const Spirv& module) { return LateReader(module).rewrite(); }

}  // namespace fragplay::spirv
