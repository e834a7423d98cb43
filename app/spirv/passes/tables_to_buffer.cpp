#include "spirv/passes/tables_to_buffer.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "spirv/rewriter.h"

// Only the loads change. The variables stay behind unused, for the driver to drop.
namespace fragplay::spirv {
namespace {

// In scalars. A driver folds a smaller array into the code that reads it.
constexpr std::size_t kSmallestTable = 128;
constexpr std::size_t kLargestElement = 64;
constexpr std::size_t kMostInTables = limits::kModuleBytes / 4;

class TableMover : Rewriter {
 public:
  explicit TableMover(const Spirv& module) : Rewriter(module) {}

  std::optional<TableModule> move() {
    for (const Instruction& in : old_.head()) note_declaration(in);
    if (tables_.empty()) return std::nullopt;
    for (const Instruction& in : old_.code()) note_use(in);
    for (auto& [variable, table] : tables_) table.moves = table.moves && lay_out(table);
    std::erase_if(tables_, [](const auto& entry) { return !entry.second.moves; });
    if (tables_.empty()) return std::nullopt;

    copy_head();
    add_buffer();
    for (const Instruction& in : old_.code()) {
      if (in.op != spv::OpLoad || !load_from_buffer(in)) copy(in);
    }
    return TableModule{assemble(), std::move(words_)};
  }

 private:
  struct Table {
    Id type, value;
    bool moves = true;
    std::uint32_t offset = 0;
  };

  [[nodiscard]] std::uint32_t scalars_in(Id type) const { return static_cast<std::uint32_t>(old_.scalar_count(type)); }

  void note_declaration(const Instruction& in) {
    if (in.is_type()) note_type(in);
    if (in.op != spv::OpVariable || in.storage() != spv::StorageClassPrivate || !in.initialiser()) return;
    const Id held = old_.pointee_of(in.result());
    if (depths_.contains(held) && scalars_in(held) >= kSmallestTable) tables_[in.result()] = {held, in.initialiser()};
  }

  void note_type(const Instruction& type) {
    constexpr int kDeepest = 16;
    const Id id = type.result();
    if ((type.op == spv::OpTypeInt || type.op == spv::OpTypeFloat) && type.argument(0) == 32) depths_[id] = 0;
    if (old_.part_count(id) == 0 || old_.scalar_count(id) > kMostInTables) return;
    int depth = 0;
    for (std::uint32_t part = 0; part < (type.op == spv::OpTypeStruct ? old_.part_count(id) : 1); ++part) {
      const auto inner = depths_.find(old_.part_type(id, part));
      if (inner == depths_.end()) return;
      depth = std::max(depth, inner->second + 1);
    }
    if (depth <= kDeepest) depths_[id] = depth;
  }

  // A table stays where it is if a pointer into it goes anywhere but to a load.
  void note_use(const Instruction& in) {
    if (in.op == spv::OpLoad || (in.is_access_chain() && tables_.contains(in.pointer()))) return;
    for (const Id input : in.inputs()) {
      if (const auto table = tables_.find(old_.base_of(input)); table != tables_.end()) table->second.moves = false;
    }
  }

  bool lay_out(Table& table) {
    table.offset = static_cast<std::uint32_t>(words_.size());
    if (words_.size() + scalars_in(table.type) <= kMostInTables && append_scalars(table.value)) return true;
    words_.resize(table.offset);
    return false;
  }

  // False where a part is not a plain constant.
  bool append_scalars(Id value) {
    const Instruction& in = old_.definition(value);
    if (in.op == spv::OpConstantComposite) {
      return std::ranges::all_of(in.arguments(), [&](Id part) { return append_scalars(part); });
    }
    if (in.op == spv::OpConstant) words_.push_back(in.argument(0));
    if (in.op == spv::OpConstantNull) words_.resize(words_.size() + scalars_in(in.result_type()));
    return in.op == spv::OpConstant || in.op == spv::OpConstantNull;
  }

  void add_buffer() {
    const Id word = uint_type();
    const Id array = new_id();
    const Id block = new_id();
    add_to_head(spv::OpTypeRuntimeArray, {array, word});
    add_to_head(spv::OpTypeStruct, {block, array});
    add_to_head(spv::OpDecorate, {array, spv::DecorationArrayStride, 4});
    add_to_head(spv::OpDecorate, {block, spv::DecorationBufferBlock});
    add_to_head(spv::OpMemberDecorate, {block, 0, spv::DecorationOffset, 0});
    add_to_head(spv::OpMemberDecorate, {block, 0, spv::DecorationNonWritable});
    buffer_ = add_resource(spv::StorageClassUniform, block, kTablesBinding);
  }

  // False for a load that is not of a small part of a table.
  bool load_from_buffer(const Instruction& load) {
    const Instruction& chain = old_.definition(load.pointer());
    if (!chain.is_access_chain() || !tables_.contains(chain.pointer())) return false;
    if (scalars_in(load.result_type()) > kLargestElement) return false;
    const Table& table = tables_[chain.pointer()];

    Id start = uint_constant(0);
    std::uint32_t offset = table.offset;
    Id reached = table.type;
    for (const Id index : chain.indices()) {
      if (old_.definition(reached).op == spv::OpTypeStruct) {
        const std::uint32_t member = old_.number(index).value_or(0);
        for (std::uint32_t before = 0; before < member; ++before) offset += scalars_in(old_.part_type(reached, before));
        reached = old_.part_type(reached, member);
      } else {
        reached = old_.part_type(reached);
        const Id stride = uint_constant(scalars_in(reached));
        start = compute(spv::OpIAdd, uint_type(), {start, compute(spv::OpIMul, uint_type(), {index, stride})});
      }
    }
    add_code(spv::OpCopyObject, {load.result_type(), load.result(), load_value(reached, start, offset)});
    return true;
  }

  // Reads at start + offset, and moves `offset` past what it has read.
  Id load_value(Id value_type, Id start, std::uint32_t& offset) {
    if (old_.part_count(value_type) == 0) {
      const Id index = compute(spv::OpIAdd, uint_type(), {start, uint_constant(offset++)});
      const Id pointer = compute(spv::OpAccessChain, pointer_to(spv::StorageClassUniform, uint_type()),
                                 {buffer_, uint_constant(0), index});
      const Id word = compute(spv::OpLoad, uint_type(), {pointer});
      return value_type == uint_type() ? word : compute(spv::OpBitcast, value_type, {word});
    }
    Words operands{value_type, new_id()};
    for (std::uint32_t part = 0; part < old_.part_count(value_type); ++part) {
      operands.push_back(load_value(old_.part_type(value_type, part), start, offset));
    }
    add_code(spv::OpCompositeConstruct, operands);
    return operands[1];
  }

  std::map<Id, int> depths_;    // of the types that are made of 32-bit numbers alone, which lie one after another
  std::map<Id, Table> tables_;  // by variable
  Words words_;
  Id buffer_ = 0;
};

}  // namespace

std::optional<TableModule> move_tables_to_buffer(const Spirv& module) { return TableMover(module).move(); }

}  // namespace fragplay::spirv
