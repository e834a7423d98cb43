#include "spirv/passes/promote_tables.h"

#include <unordered_set>

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

class TablePromoter : Rewriter {
 public:
  explicit TablePromoter(const Spirv& module) : Rewriter(module) {}

  Spirv rewrite() {
    for (const Instruction& in : old_.head()) note_type(in);
    for (const Instruction& in : old_.code()) note_use(in);
    std::erase_if(values_, [this](const auto& entry) { return written_otherwise_.contains(entry.first); });
    for (const Instruction& in : old_.code()) {
      if (!is_dropped(in)) used_.insert(in.inputs().begin(), in.inputs().end());
    }

    for (const Instruction& in : old_.head()) {
      if (!is_dropped(in)) add_to_head(in.op, in.operands);
    }
    for (const Instruction& in : old_.code()) {
      const bool is_dead_copy = in.op == spv::OpCopyObject && !used_.contains(in.result());
      if (!is_dropped(in) && !is_dead_copy) copy_code(in);
    }
    return assemble();
  }

 private:
  void note_type(const Instruction& in) {
    const auto is_table = [this](Id type) { return table_types_.contains(type); };
    if (in.op == spv::OpTypeArray || in.op == spv::OpTypeMatrix ||
        (in.op == spv::OpTypeStruct && std::ranges::any_of(in.arguments(), is_table))) {
      table_types_.insert(in.result());
    }
  }

  // Every variable is written where it is declared, so the only store to one comes before all that reads it.
  void note_use(const Instruction& in) {
    if (in.op == spv::OpLoad || in.is_access_chain()) return;
    if (in.op == spv::OpStore && old_.definition(in.pointer()).op == spv::OpVariable) {
      const Id value = old_.base_of(in.stored_value());
      const bool is_table =
          old_.definition(value).op == spv::OpConstantComposite && table_types_.contains(old_.type_of(value));
      if (is_table && values_.emplace(in.pointer(), value).second) return;
    }
    for (const Id input : in.inputs()) {
      if (old_.pointee_of(input)) written_otherwise_.insert(old_.base_of(input));
    }
  }

  [[nodiscard]] bool is_dropped(const Instruction& in) const {
    if (in.op == spv::OpVariable) return values_.contains(in.result());
    return (in.op == spv::OpStore || in.op == spv::OpName || in.op == spv::OpDecorate) && values_.contains(in[0]);
  }

  void copy_code(const Instruction& in) {
    const bool reads = in.op == spv::OpLoad || in.is_access_chain();
    if (!reads || !values_.contains(old_.base_of(in.pointer()))) return copy(in);
    const auto whole = values_.find(in.pointer());
    if (in.op == spv::OpLoad) {
      return whole == values_.end() ? copy(in)
                                    : add_code(spv::OpCopyObject, {in.result_type(), in.result(), whole->second});
    }
    Words operands{pointer_to(spv::StorageClassPrivate, old_.pointee_of(in.result())), in.result(),
                   whole == values_.end() ? in.pointer() : table_of(whole->second)};
    operands.insert(operands.end(), in.indices().begin(), in.indices().end());
    add_code(in.op, operands);
  }

  Id table_of(Id value) {
    Id& table = tables_[value];
    if (table) return table;
    const Id type = pointer_to(spv::StorageClassPrivate, old_.type_of(value));
    return table = declare(spv::OpVariable, type, {spv::StorageClassPrivate, value});
  }

  std::unordered_set<Id> table_types_, written_otherwise_, used_;
  std::map<Id, Id> values_;  // by the old variable
  std::map<Id, Id> tables_;  // by value
};

}  // namespace

Spirv promote_tables(const Spirv& module) { return TablePromoter(module).rewrite(); }

}  // namespace fragplay::spirv
