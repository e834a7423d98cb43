#pragma once

#include <optional>
#include <span>
#include <string>

#include "demo/demo.h"

// The formula of a buffer's side, such as "floor($WIDTH * $detail)". It is part of the bundle format: see
// docs/formats.md.
namespace fragplay {

struct FormulaInputs {
  Size canvas;
  std::span<const Parameter> parameters;
  std::span<const Vec4> values;  // one for each of those; if there are none, their own
};

// Nothing if it cannot be read.
[[nodiscard]] std::optional<double> evaluate_formula(const std::string& formula, const FormulaInputs& inputs);

// Throws an Error that names no file unless the buffer's formulas can be read.
void check_formulas(const Buffer& buffer, std::span<const Parameter> parameters);

[[nodiscard]] Size size_of(const Buffer& buffer, const FormulaInputs& inputs);

}  // namespace fragplay
