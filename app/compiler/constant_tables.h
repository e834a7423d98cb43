#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "demo/module_interface.h"

// Large constants go round glslang's SPIR-V builder, which takes quadratic time over them and copies a whole array
// wherever it is indexed. The tree holds a global variable with one of these names in each one's place.
namespace fragplay::compiler {

inline constexpr std::string_view kZeroVariable = "_fpZero";    // all zero
inline constexpr std::string_view kTableVariable = "_fpTable";  // followed by an index into ConstantTables

// The bits of each constant's scalars, in order.
using ConstantTables = std::vector<std::vector<std::uint32_t>>;

// Gives those variables their values. One that is indexed stays, with an initialiser; a load of the whole of one
// becomes the constant itself.
[[nodiscard]] Spirv fill_constant_tables(Spirv module, const ConstantTables& tables);

}  // namespace fragplay::compiler
