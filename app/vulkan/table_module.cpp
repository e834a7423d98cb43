#include "vulkan/table_module.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "vulkan/module_builder.h"

// Only the loads change. The variables stay behind unused, for the driver to drop.
namespace fragplay::vulkan {
namespace {

// In scalars. A driver folds a smaller array into the code that reads it.
constexpr std::size_t kSmallestTable = 128;
constexpr std::size_t kLargestElement = 64;
constexpr std::size_t kMostInTables = limits::kModuleBytes / 4;

class TableMover : ModuleBuilder {
 public:
  explicit TableMover(const Spirv& module) : ModuleBuilder(module) {}

  std::optional<TableModule> move() {
    for (const SpirvInstruction& in : old_head()) note_declaration(in);
    if (tables_.empty()) return std::nullopt;
    for (const SpirvInstruction& in : old_code()) note_use(in);
    for (auto& [variable, table] : tables_) table.moves = table.moves && lay_out(table);
    std::erase_if(tables_, [](const auto& entry) { return !entry.second.moves; });
    if (tables_.empty()) return std::nullopt;

    for (const SpirvInstruction& in : old_head()) add_to_head(in.op, in.operands);
    add_buffer();
    for (const SpirvInstruction& in : old_code()) {
      if (in.op != spv::OpLoad || !load_from_buffer(in)) add_code(in.op, in.operands);
    }
    return TableModule{assemble(), std::move(words_)};
  }

 private:
  struct Table {
    Id type, value;
    bool moves = true;
    std::uint32_t offset = 0;
  };

  // A type that is made of 32-bit numbers alone, which lie one after another.
  struct Shape {
    std::size_t scalars = 1;
    std::uint32_t count = 0;  // of parts; none for a scalar
    Words part_types;         // one for all parts, except in a struct
    int depth = 0;

    [[nodiscard]] Id part(std::uint32_t index) const { return part_types[part_types.size() == 1 ? 0 : index]; }
  };

  void note_declaration(const SpirvInstruction& in) {
    switch (in.op) {
      case spv::OpTypeInt:
      case spv::OpTypeFloat:
        if (in[1] == 32) shapes_[in[0]] = {};
        break;
      case spv::OpTypeVector:
      case spv::OpTypeMatrix: note_composite(in[0], {in[1]}, in[2]); break;
      case spv::OpTypeArray: note_composite(in[0], {in[1]}, number(in[2]).value_or(0)); break;
      case spv::OpTypeStruct:
        note_composite(in[0], Words(in.operands.begin() + 1, in.operands.end()), in.operands.size() - 1);
        break;
      case spv::OpConstant:
      case spv::OpConstantComposite:
      case spv::OpConstantNull: constants_.emplace(in[1], in); break;
      case spv::OpVariable:
        if (in[2] == spv::StorageClassPrivate && constants_.contains(in[3])) {
          const Id held = constants_.at(in[3])[0];
          if (shapes_.contains(held) && shapes_[held].scalars >= kSmallestTable) tables_[in[1]] = {held, in[3]};
        }
        break;
      default: break;
    }
  }

  void note_composite(Id composite, Words part_types, std::size_t count) {
    constexpr int kDeepest = 16;
    Shape shape{.scalars = 0, .count = static_cast<std::uint32_t>(count), .part_types = std::move(part_types)};
    for (const Id part : shape.part_types) {
      if (!shapes_.contains(part)) return;
      shape.scalars += shapes_[part].scalars * (shape.part_types.size() == 1 ? count : 1);
      shape.depth = std::max(shape.depth, shapes_[part].depth + 1);
    }
    if (count > 0 && shape.scalars <= kMostInTables && shape.depth <= kDeepest) shapes_[composite] = std::move(shape);
  }

  [[nodiscard]] std::optional<std::uint32_t> number(Id constant) const {
    const auto found = constants_.find(constant);
    if (found == constants_.end() || found->second.op != spv::OpConstant) return std::nullopt;
    return found->second[2];
  }

  // A table stays where it is if a pointer into it goes anywhere but to a load.
  void note_use(const SpirvInstruction& in) {
    const bool chain = in.op == spv::OpAccessChain || in.op == spv::OpInBoundsAccessChain;
    if (chain && tables_.contains(in[2])) {
      chains_.emplace(in[1], in);
    } else if (chain || in.op == spv::OpCopyObject) {
      note_escape(in[2]);
    } else if (in.op == spv::OpStore || in.op == spv::OpCopyMemory) {
      note_escape(in[0]);
    } else if (in.op == spv::OpFunctionCall || in.op == spv::OpExtInst) {
      for (std::size_t at = in.op == spv::OpExtInst ? 4 : 3; at < in.operands.size(); ++at) note_escape(in[at]);
    }
  }

  void note_escape(Id pointer) {
    if (const auto chain = chains_.find(pointer); chain != chains_.end()) pointer = chain->second[2];
    if (const auto table = tables_.find(pointer); table != tables_.end()) table->second.moves = false;
  }

  bool lay_out(Table& table) {
    table.offset = static_cast<std::uint32_t>(words_.size());
    if (words_.size() + shapes_[table.type].scalars <= kMostInTables && append_scalars(table.value)) return true;
    words_.resize(table.offset);
    return false;
  }

  // False where a part is not a plain constant.
  bool append_scalars(Id constant) {
    const auto found = constants_.find(constant);
    if (found == constants_.end()) return false;
    const SpirvInstruction& in = found->second;
    if (in.op == spv::OpConstant) words_.push_back(in[2]);
    if (in.op == spv::OpConstantNull) words_.resize(words_.size() + shapes_[in[0]].scalars);
    return in.op != spv::OpConstantComposite ||
           std::all_of(in.operands.begin() + 2, in.operands.end(), [&](Id part) { return append_scalars(part); });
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
    zero_ = uint_constant(0);
  }

  // False for a load that is not of a small part of a table.
  bool load_from_buffer(const SpirvInstruction& load) {
    const auto found = chains_.find(load[2]);
    if (found == chains_.end() || !tables_.contains(found->second[2])) return false;
    if (shapes_[load[0]].scalars > kLargestElement) return false;
    const SpirvInstruction& chain = found->second;
    const Table& table = tables_[chain[2]];

    Id start = zero_;
    std::uint32_t offset = table.offset;
    Id reached = table.type;
    for (const Id index : chain.operands.subspan(3)) {
      const Shape& shape = shapes_[reached];
      if (shape.part_types.size() == 1) {
        reached = shape.part(0);
        const Id stride = uint_constant(static_cast<std::uint32_t>(shapes_[reached].scalars));
        start = compute(spv::OpIAdd, uint_type(), {start, compute(spv::OpIMul, uint_type(), {index, stride})});
      } else {
        const std::uint32_t member = number(index).value_or(0);
        for (std::uint32_t before = 0; before < member; ++before) offset += shapes_[shape.part(before)].scalars;
        reached = shape.part(member);
      }
    }
    add_code(spv::OpCopyObject, {load[0], load[1], load_value(reached, start, offset)});
    return true;
  }

  // Reads at start + offset, and moves `offset` past what it has read.
  Id load_value(Id value_type, Id start, std::uint32_t& offset) {
    const Shape& shape = shapes_[value_type];
    if (shape.count == 0) {
      const Id index = compute(spv::OpIAdd, uint_type(), {start, uint_constant(offset++)});
      const Id pointer =
          compute(spv::OpAccessChain, pointer_to(spv::StorageClassUniform, uint_type()), {buffer_, zero_, index});
      const Id word = compute(spv::OpLoad, uint_type(), {pointer});
      return value_type == uint_type() ? word : compute(spv::OpBitcast, value_type, {word});
    }
    Words operands{value_type, new_id()};
    for (std::uint32_t part = 0; part < shape.count; ++part) {
      operands.push_back(load_value(shape.part(part), start, offset));
    }
    add_code(spv::OpCompositeConstruct, operands);
    return operands[1];
  }

  std::map<Id, Shape> shapes_;
  std::map<Id, SpirvInstruction> constants_, chains_;  // the chains lead into tables
  std::map<Id, Table> tables_;                         // by variable
  Words words_;
  Id buffer_ = 0, zero_ = 0;
};

}  // namespace

std::optional<TableModule> move_tables_to_buffer(const Spirv& module) { return TableMover(module).move(); }

}  // namespace fragplay::vulkan
