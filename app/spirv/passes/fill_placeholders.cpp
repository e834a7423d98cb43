#include "spirv/passes/fill_placeholders.h"

#include <cstdlib>
#include <utility>

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

class PlaceholderFiller : Rewriter {
 public:
  PlaceholderFiller(const Spirv& module, std::span<const Words> tables) : Rewriter(module), tables_(tables) {}

  Spirv rewrite() {
    for (const Instruction& in : old_.head()) {
      if (!describes_placeholder(in)) add_to_head(in.op, in.operands);
    }
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpLoad && is_placeholder(in.pointer())) {
        add_code(spv::OpCopyObject, {in.result_type(), in.result(), value_of(in.pointer())});
        continue;
      }
      if (in.is_access_chain() && is_placeholder(in.pointer())) keep_variable(in.pointer());
      if (!describes_placeholder(in)) copy(in);
    }
    return assemble();
  }

 private:
  [[nodiscard]] bool is_placeholder(Id id) const {
    return old_.name(id).starts_with(kZeroPlaceholder) || old_.name(id).starts_with(kTablePlaceholder);
  }

  [[nodiscard]] bool describes_placeholder(const Instruction& in) const {
    if (in.op == spv::OpVariable) return is_placeholder(in.result());
    return (in.op == spv::OpName || in.op == spv::OpDecorate) && is_placeholder(in[0]);
  }

  Id value_of(Id variable) {
    const std::string_view name = old_.name(variable);
    if (name.starts_with(kZeroPlaceholder)) return zero(old_.pointee_of(variable));
    Id& value = values_[variable];
    if (!value) {
      WordSpan scalars = tables_[std::strtoul(name.data() + kTablePlaceholder.size(), nullptr, 10)];
      value = take_constant(old_.pointee_of(variable), scalars);
    }
    return value;
  }

  // Takes as many of `scalars` as the type holds.
  Id take_constant(Id type, WordSpan& scalars) {
    Words operands;
    if (old_.part_count(type) == 0) {
      operands.push_back(scalars.front());
      scalars = scalars.subspan(1);
    }
    for (std::uint32_t part = 0; part < old_.part_count(type); ++part) {
      operands.push_back(take_constant(old_.part_type(type, part), scalars));
    }
    return constant(type, operands);
  }

  // Only a table is ever indexed, and that is a global.
  void keep_variable(Id variable) {
    if (!kept_.insert(variable).second) return;
    add_to_head(spv::OpVariable, {old_.type_of(variable), variable, spv::StorageClassPrivate, value_of(variable)});
  }

  std::span<const Words> tables_;
  std::map<Id, Id> values_;
  std::set<Id> kept_;
};

}  // namespace

Spirv fill_placeholders(const Spirv& module, std::span<const Words> tables) {
  return PlaceholderFiller(module, tables).rewrite();
}

}  // namespace fragplay::spirv
