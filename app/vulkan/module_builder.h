#pragma once

#include <initializer_list>
#include <map>
#include <string_view>

#include "demo/spirv_instructions.h"

namespace fragplay::vulkan {

// The base of a rewrite, which copies a module instruction by instruction and adds its own.
class ModuleBuilder {
 protected:
  using Id = std::uint32_t;
  using Words = std::vector<std::uint32_t>;
  using Operands = std::initializer_list<std::uint32_t>;

  // The module must outlive this.
  explicit ModuleBuilder(const Spirv& module);

  // The old module before its first function, and from there on.
  [[nodiscard]] std::span<const SpirvInstruction> old_head() const { return std::span(old_).first(head_length_); }
  [[nodiscard]] std::span<const SpirvInstruction> old_code() const { return std::span(old_).subspan(head_length_); }

  // Adds to whichever section before the functions the instruction belongs in.
  void add_to_head(spv::Op op, std::span<const std::uint32_t> operands);
  void add_to_head(spv::Op op, Operands operands) { add_to_head(op, std::span(operands)); }
  void add_code(spv::Op op, std::span<const std::uint32_t> operands);
  void add_code(spv::Op op, Operands operands) { add_code(op, std::span(operands)); }

  [[nodiscard]] Id new_id() { return next_id_++; }
  // These return the result: of an instruction in the code, and of a constant or a global variable.
  Id compute(spv::Op op, Id result_type, Operands operands);
  Id declare(spv::Op op, Id result_type, Operands operands);
  Id add_variable(spv::StorageClass storage, Id held);
  Id add_resource(spv::StorageClass storage, Id held, std::uint32_t binding);

  // Most types may be declared only once, so these find the old module's where it has them.
  Id type(spv::Op op, Operands operands);
  Id bool_type() { return type(spv::OpTypeBool, {}); }
  Id uint_type() { return type(spv::OpTypeInt, {32, 0}); }
  Id float_type() { return type(spv::OpTypeFloat, {32}); }
  Id vector_of(Id element, std::uint32_t count) { return type(spv::OpTypeVector, {element, count}); }
  Id pointer_to(spv::StorageClass storage, Id held) { return type(spv::OpTypePointer, {storage, held}); }
  Id uint_constant(std::uint32_t value) { return declare(spv::OpConstant, uint_type(), {value}); }

  [[nodiscard]] static Words literal_string(std::string_view text);
  [[nodiscard]] Spirv assemble() const;

  Words code_;

 private:
  [[nodiscard]] Words with_result(Id result_type, Operands operands);
  [[nodiscard]] Words& section_for(spv::Op op);

  std::vector<SpirvInstruction> old_;
  std::size_t head_length_ = 0;
  Words header_, capabilities_, extensions_, model_, entry_, annotations_, declarations_;
  Id next_id_;
  std::map<Words, Id> types_;  // by opcode and operands
};

}  // namespace fragplay::vulkan
