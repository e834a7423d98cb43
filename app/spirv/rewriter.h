#pragma once

#include <initializer_list>
#include <map>
#include <set>
#include <string_view>

#include "spirv/index.h"

namespace fragplay::spirv {

// The base of a rewrite, which copies a module instruction by instruction and adds its own.
class Rewriter {
 protected:
  using Operands = std::initializer_list<std::uint32_t>;

  // The module must outlive this.
  explicit Rewriter(const Spirv& module);

  // Adds the old module's instructions before its first function, as they are.
  void copy_head();
  // Adds to whichever section before the functions the instruction belongs in.
  void add_to_head(spv::Op op, WordSpan operands);
  void add_to_head(spv::Op op, Operands operands) { add_to_head(op, std::span(operands)); }
  void copy(const Instruction& code) { add_code(code.op, code.operands); }
  void add_code(spv::Op op, WordSpan operands);
  void add_code(spv::Op op, Operands operands) { add_code(op, std::span(operands)); }

  [[nodiscard]] Id new_id() { return next_id_++; }
  // These return the result: of an instruction in the code, and of a constant or a global variable.
  Id compute(spv::Op op, Id result_type, Operands operands);
  Id compute_glsl(GLSLstd450 function, Id result_type, Operands operands);
  Id declare(spv::Op op, Id result_type, Operands operands);
  // Each of these is made once. `operands` are bits for a scalar, and else the parts.
  Id constant(Id type, const Words& operands);
  Id zero(Id type) { return constant(type, {}); }
  Id add_variable(spv::StorageClass storage, Id held);
  Id add_resource(spv::StorageClass storage, Id held, std::uint32_t binding);

  // Most types may be declared only once, so these find the old module's where it has them.
  Id type(spv::Op op, Operands operands);
  Id bool_type() { return type(spv::OpTypeBool, {}); }
  Id uint_type() { return type(spv::OpTypeInt, {32, 0}); }
  Id float_type() { return type(spv::OpTypeFloat, {32}); }
  Id vector_of(Id element, std::uint32_t count) { return type(spv::OpTypeVector, {element, count}); }
  Id pointer_to(spv::StorageClass storage, Id held) { return type(spv::OpTypePointer, {storage, held}); }
  Id uint_constant(std::uint32_t value) { return constant(uint_type(), {value}); }

  [[nodiscard]] static Words literal_string(std::string_view text);
  [[nodiscard]] Spirv assemble() const;

  const Index old_;
  Words code_;

 private:
  [[nodiscard]] Words with_result(Id result_type, Operands operands);
  [[nodiscard]] Words& section_for(spv::Op op);

  Words header_, capabilities_, extensions_, model_, entry_, annotations_, declarations_;
  Id next_id_;
  std::map<Words, Id> types_;  // by opcode and operands
  std::set<Id> scalar_types_;
  std::map<Words, Id> constants_;  // by type and operands
};

}  // namespace fragplay::spirv
