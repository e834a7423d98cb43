#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "spirv/index.h"

namespace fragplay::debug {

// Where a NaN or an infinity arose, from operands that had none.
struct Origin {
  std::uint32_t line = 0;
  std::string operation;  // "sqrt(-0.25)"
};

// Follows the faulty numbers of one kind through the instructions that a pixel runs, so that each knows its origin.
class FaultTracker {
 public:
  using Test = bool (*)(float);
  using SharedOrigin = std::shared_ptr<const Origin>;

  // The module must outlive this.
  FaultTracker(const spirv::Index& module, Test is_faulty);

  void enter(const spirv::Instruction& call);
  // With the scalars of its Note.
  void step(const spirv::Instruction& in, spirv::WordSpan scalars, std::uint32_t line);

  // Either may be null. The second is that of the colour's first faulty component.
  [[nodiscard]] const SharedOrigin& first() const { return first_; }
  [[nodiscard]] SharedOrigin of_output() const;

 private:
  using Faults = std::map<std::size_t, SharedOrigin>;  // by scalar

  // What a pointer leads to.
  struct Place {
    spirv::Id variable = 0;
    std::size_t first_scalar = 0;
  };

  // What is known of an id, as of its last step.
  struct Facts {
    Faults faults;
    std::vector<float> value;    // of a float, a vector or a matrix
    spirv::Words indices;        // of an access chain, unless all are constants
    std::optional<Place> place;  // of a parameter
  };

  void take_constant(const spirv::Instruction& constant);
  [[nodiscard]] std::size_t size_of(spirv::Id value) const;
  [[nodiscard]] std::size_t offset_in(spirv::Id type, spirv::WordSpan indices) const;
  [[nodiscard]] Place place_of(spirv::Id pointer) const;
  // A faulty constant gets its origin where it is used.
  [[nodiscard]] Faults faults_of(spirv::Id value, std::uint32_t line);
  // Those of an instruction that only moves numbers. Empty for any other.
  [[nodiscard]] std::optional<Faults> moved_by(const spirv::Instruction& in) const;
  // That of an operand which could have made this scalar of the result faulty.
  [[nodiscard]] SharedOrigin inherited_by(const spirv::Instruction& in, std::size_t scalar) const;
  [[nodiscard]] SharedOrigin arise(std::uint32_t line, std::string operation);
  [[nodiscard]] std::string describe(const spirv::Instruction& in) const;

  const spirv::Index& module_;
  Test is_faulty_;
  spirv::Id output_ = 0;
  std::vector<Facts> facts_;  // by id
  Faults returned_;
  SharedOrigin first_;
};

}  // namespace fragplay::debug
