#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "spirv/instruction.h"

namespace fragplay::spirv {

// What a module says of each id. The module need not be valid: of two definitions or decorations the first counts, and
// what is not there reads as OpNop or zero.
class Index {
 public:
  // The module must outlive this. Throws an Error that names no file.
  explicit Index(const Spirv& module);

  [[nodiscard]] Id bound() const { return static_cast<Id>(entries_.size()); }
  [[nodiscard]] std::span<const Instruction> instructions() const { return instructions_; }
  // Those before the first function, and from there on.
  [[nodiscard]] std::span<const Instruction> head() const { return instructions().first(head_length_); }
  [[nodiscard]] std::span<const Instruction> code() const { return instructions().subspan(head_length_); }
  [[nodiscard]] Id glsl_set() const { return glsl_set_; }

  [[nodiscard]] const Instruction& definition(Id id) const;
  [[nodiscard]] Id type_of(Id value) const { return definition(value).result_type(); }
  // The bits of a plain scalar constant.
  [[nodiscard]] std::optional<std::uint32_t> number(Id constant) const;
  [[nodiscard]] std::string_view name(Id id) const;
  // That of a member of a struct. It is searched for.
  [[nodiscard]] std::string_view name(Id structure, std::uint32_t member) const;
  // Its value, which is zero for a decoration that has none.
  [[nodiscard]] std::optional<std::uint32_t> decoration(Id id, std::uint32_t kind,
                                                        std::optional<std::uint32_t> member = {}) const;

  // The type that a value points to.
  [[nodiscard]] Id pointee_of(Id pointer) const;
  // The variable or parameter that access chains and copies have led from. Any other id gives itself.
  [[nodiscard]] Id base_of(Id pointer) const;

  // The components, columns, elements or members of a type. Zero for any other, or if that is not a plain constant.
  [[nodiscard]] std::uint32_t part_count(Id type) const;
  [[nodiscard]] Id part_type(Id type, std::uint32_t part = 0) const;
  // How many scalars a value of the type holds, or a pointer's target. A small module can make that astronomical.
  [[nodiscard]] double scalar_count(Id type) const;

 private:
  struct Entry {
    std::uint32_t place = UINT32_MAX;  // in instructions_
    Id base = 0;
  };

  void note(const Instruction& instruction, std::uint32_t place);
  [[nodiscard]] double count_scalars(const Instruction& type) const;

  std::vector<Instruction> instructions_;
  std::size_t head_length_ = 0;
  Id glsl_set_ = 0;
  std::vector<Entry> entries_;  // by id
  std::unordered_map<Id, double> scalar_counts_;
  std::unordered_map<Id, std::string_view> names_;
  std::map<std::tuple<Id, std::uint32_t, std::optional<std::uint32_t>>, std::uint32_t> decorations_;
};

}  // namespace fragplay::spirv
