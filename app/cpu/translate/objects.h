#pragma once

#include <optional>
#include <vector>

#include "cpu/ir/builder.h"
#include "cpu/translate/module.h"

namespace fragplay::cpu {

// The scalars of a value in order; a matrix goes column by column.
using Scalars = std::vector<Value>;

// Refuses the module if there is no such scalar.
[[nodiscard]] Value scalar_at(const Scalars& scalars, std::size_t index);

// What a pointer leads to, but for the part of its offset that is computed at run time.
struct Address {
  std::optional<VariableId> variable;
  std::optional<std::uint32_t> table;  // of what cannot be written: uniforms and constants
  std::uint32_t slots = 0;             // of the whole variable or table
  std::uint32_t offset = 0;
  std::vector<std::uint32_t> choices;  // all that the run-time part can be, where they are few
};

// What an id stands for.
struct Object {
  Id type = 0;
  Scalars scalars;  // of a pointer: the run-time part of its offset, if it has one
  Address address;
  std::optional<std::uint32_t> channel;  // of a texture, or a pointer to one
  std::optional<std::uint32_t> storage;  // of a storage image, or a pointer to one or to its texel at `scalars`
};

// The objects of the ids that are in scope. One that is used outside its own block gets there through a variable, so
// that translation needs to know nothing of dominance.
class Objects {
 public:
  Objects(const Module& module, Builder& builder);

  [[nodiscard]] const Module& module() const { return module_; }
  [[nodiscard]] Builder& ir() const { return ir_; }

  [[nodiscard]] const Object& get(Id id);
  [[nodiscard]] const Scalars& scalars(Id id) { return get(id).scalars; }
  [[nodiscard]] Value scalar(Id id) { return scalar_at(scalars(id), 0); }
  [[nodiscard]] const Type& type_of(Id id) { return module_.type(get(id).type); }
  // The scalars in a type, if that is within the limits.
  [[nodiscard]] std::uint32_t slots_of(Id type) const;

  void define(Id id, Object object);
  // Defines the result of an instruction, which must have as many scalars as its type.
  void define_result(const CheckedInstruction& instruction, Scalars scalars);
  // A parameter is valid in every block, until forgotten. So is all that is defined before the first block.
  void define_everywhere(Id id, Object object);
  void forget(Id id);
  // Gives the id a fresh variable when it is next defined.
  void expect_crossing(Id id);

  // Blocks nest through calls, so a caller goes back to its own.
  using BlockVisit = std::uint32_t;
  void enter_block() { visit_ = ++visits_; }
  [[nodiscard]] BlockVisit current_block() const { return visit_; }
  void resume_block(BlockVisit visit) { visit_ = visit; }

  [[nodiscard]] VariableId new_variable(std::size_t slots);
  void store_all(VariableId variable, const Scalars& scalars);
  [[nodiscard]] Scalars load_all(VariableId variable, std::size_t slots);

 private:
  static constexpr BlockVisit kNowhere = ~BlockVisit{0};
  static constexpr BlockVisit kEverywhere = 0;

  struct Entry {
    Object object;
    BlockVisit valid_in = kNowhere;
    bool crosses = false;
    std::optional<VariableId> carrier;
  };

  Entry& entry(Id id);

  const Module& module_;
  Builder& ir_;
  std::unordered_map<Id, Entry> entries_;
  BlockVisit visit_ = kEverywhere, visits_ = 0;
  std::size_t scalars_defined_ = 0;
};

}  // namespace fragplay::cpu
