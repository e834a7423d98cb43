#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "spirv/index.h"
#include "spirv/notes.h"

// A SPIR-V module, divided into functions and blocks for translation. Every look-up is checked, and refuses a malformed
// module.
namespace fragplay::cpu {

using spirv::Id;

// An instruction that refuses the module when an operand is missing.
class CheckedInstruction {
 public:
  explicit CheckedInstruction(const spirv::Instruction& plain) : plain_(plain) {}

  [[nodiscard]] spv::Op opcode() const { return plain_.op; }
  [[nodiscard]] std::size_t size() const { return plain_.operands.size(); }
  [[nodiscard]] std::uint32_t operator[](std::size_t operand) const;
  [[nodiscard]] std::span<const std::uint32_t> from(std::size_t operand) const { return plain_.from(operand); }
  [[nodiscard]] std::vector<Id> successors() const { return plain_.successors(); }
  [[nodiscard]] std::string_view text_from(std::size_t operand) const { return plain_.text_from(operand); }
  // Of an instruction that has a typed result.
  [[nodiscard]] std::optional<Id> result() const;
  [[nodiscard]] std::string name() const;

 private:
  spirv::Instruction plain_;
};

struct Type {
  enum class Kind : std::uint8_t { none, scalar, sequence, structure, pointer, image };

  Kind kind = Kind::none;
  std::uint32_t slots = 0;  // its scalars
  Id element = 0;           // of a vector, matrix, array or pointer
  std::uint32_t count = 0;
  std::vector<Id> members;
  std::vector<std::uint32_t> member_slots;  // where each member starts
  spv::Dim dimension = spv::Dim2D;
};

struct BasicBlock {
  Id label = 0;
  std::vector<CheckedInstruction> phis, body;
  std::optional<CheckedInstruction> merge, terminator;
  std::vector<Id> successors;
};

struct Function {
  Id return_type = 0;
  std::vector<CheckedInstruction> parameters;
  std::vector<BasicBlock> blocks;
  std::unordered_map<Id, std::size_t> block_index;

  [[nodiscard]] std::size_t index_of(Id label) const;
  [[nodiscard]] const BasicBlock& block(Id label) const { return blocks[index_of(label)]; }
};

class Module {
 public:
  // `words` must outlive it.
  explicit Module(const Spirv& words);

  [[nodiscard]] Id checked(Id id) const;
  [[nodiscard]] const Type& type(Id id) const;
  [[nodiscard]] const Function& function(Id id) const;
  [[nodiscard]] Id entry_point() const { return entry_point_; }
  // Constants and global variables, in order.
  [[nodiscard]] const std::vector<CheckedInstruction>& globals() const { return globals_; }
  [[nodiscard]] bool is_note_set(Id id) const { return index_.definition(id).text_from(1) == spirv::kNoteSet; }
  [[nodiscard]] bool is_glsl_set(Id id) const { return id == index_.glsl_set(); }
  [[nodiscard]] std::optional<std::uint32_t> decoration(Id id, spv::Decoration kind,
                                                        std::optional<std::uint32_t> member = {}) const {
    return index_.decoration(id, kind, member);
  }
  // Whether anything might store to the variable.
  [[nodiscard]] bool is_written(Id variable) const { return written_[checked(variable)]; }
  [[nodiscard]] bool has_precise_arithmetic() const { return has_precise_arithmetic_; }
  [[nodiscard]] bool takes_derivatives() const { return takes_derivatives_; }
  [[nodiscard]] bool samples_with_implicit_level() const { return samples_with_implicit_level_; }

 private:
  void read_global(const CheckedInstruction& instruction);
  void read_type(const CheckedInstruction& instruction);
  void read_in_function(const CheckedInstruction& instruction, Function& function);
  void note_effects(const CheckedInstruction& instruction);

  spirv::Index index_;
  Id entry_point_ = 0;
  std::unordered_map<Id, Type> types_;
  std::unordered_map<Id, Function> functions_;
  std::vector<CheckedInstruction> globals_;
  std::vector<bool> written_;
  bool has_precise_arithmetic_ = false, takes_derivatives_ = false, samples_with_implicit_level_ = false;
};

}  // namespace fragplay::cpu
