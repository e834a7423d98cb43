#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "spirv/index.h"

namespace fragplay::debug {

// Where a NaN or an infinity arose, from operands that had none.
struct Origin {
  std::uint32_t line = 0;
  std::string operation;  // "sqrt(-0.25)"
};

// Follows the faulty values of one kind through the instructions that a pixel runs, so that each knows its origin. A
// variable has one origin for all its parts: that of the last faulty value that was stored in it.
class FaultTracker {
 public:
  using Test = bool (*)(float);
  using SharedOrigin = std::shared_ptr<const Origin>;

  // The module must outlive this.
  FaultTracker(const spirv::Index& module, Test is_faulty);

  void enter(const spirv::Instruction& call);
  // `result` is empty where it is not known.
  void step(const spirv::Instruction& in, std::span<const float> result, std::uint32_t line);

  // Either may be null.
  [[nodiscard]] const SharedOrigin& first() const { return first_; }
  [[nodiscard]] const SharedOrigin& of_output() const { return origins_[output_]; }

 private:
  void take_constant(const spirv::Instruction& constant);
  [[nodiscard]] spirv::Id variable_of(spirv::Id pointer) const;
  [[nodiscard]] SharedOrigin inherited_by(const spirv::Instruction& in) const;
  // That of a value, which is here if it is a faulty constant.
  [[nodiscard]] SharedOrigin origin_of(spirv::Id value, std::uint32_t line);
  [[nodiscard]] SharedOrigin arise(std::uint32_t line, std::string operation);
  [[nodiscard]] std::string describe(const spirv::Instruction& in) const;

  const spirv::Index& module_;
  Test is_faulty_;
  spirv::Id output_ = 0;
  // By id.
  std::vector<std::vector<float>> values_;
  std::vector<SharedOrigin> origins_;
  std::vector<spirv::Id> arguments_;  // the variable that a parameter stands for
  SharedOrigin returned_, first_;
};

}  // namespace fragplay::debug
