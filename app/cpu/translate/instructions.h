#pragma once

#include "cpu/ir/expression.h"
#include "cpu/translate/objects.h"

// The families of instructions. Each translate_ function returns false for an instruction that is not its own.
namespace fragplay::cpu {

bool translate_memory(Objects& objects, const CheckedInstruction& instruction);
bool translate_composite(Objects& objects, const CheckedInstruction& instruction);
bool translate_arithmetic(Objects& objects, const CheckedInstruction& instruction);
bool translate_image(Objects& objects, const CheckedInstruction& instruction);
bool translate_storage(Objects& objects, const CheckedInstruction& instruction);
bool translate_glsl(Objects& objects, const CheckedInstruction& instruction);

// Defines a global variable. Returns it if it is the colour output.
std::optional<VariableId> declare_global(Objects& objects, const CheckedInstruction& variable);

[[nodiscard]] Scalars load_through(Objects& objects, const Object& pointer);
void store_through(Objects& objects, const Object& pointer, const Scalars& scalars);

[[nodiscard]] Real dot(Builder& builder, const Scalars& a, const Scalars& b);

// The scalar of each operand that belongs to one component of the result. A single scalar serves for all.
class Components {
 public:
  Components(Objects& objects, std::span<const Id> operands, std::size_t index)
      : objects_(objects), operands_(operands), index_(index) {}

  [[nodiscard]] Value value(std::size_t operand) const;
  [[nodiscard]] Real real(std::size_t operand) const { return {objects_.ir(), value(operand)}; }
  [[nodiscard]] Word word(std::size_t operand) const { return {objects_.ir(), value(operand)}; }
  // The op of as many operands as it takes, with the first two `swapped` if asked.
  [[nodiscard]] Value apply(Op op, bool swapped = false) const;

 private:
  Objects& objects_;
  std::span<const Id> operands_;
  std::size_t index_;
};

// Defines the instruction's result by calling `compute` for each component, unless that declines the first.
template <class Compute>
bool define_componentwise(Objects& objects, const CheckedInstruction& instruction, std::span<const Id> operands,
                          Compute compute) {
  Scalars result(objects.slots_of(instruction[0]));
  for (std::size_t index = 0; index < result.size(); ++index) {
    const std::optional<Value> component = compute(Components(objects, operands, index));
    if (!component) return false;
    result[index] = *component;
  }
  if (result.empty()) return false;
  objects.define_result(instruction, std::move(result));
  return true;
}

}  // namespace fragplay::cpu
