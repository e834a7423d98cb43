#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// For glslang's modules: an array or a matrix that is only ever given one constant becomes a global with that
// initialiser, which all pixels can share. glslang would copy a whole `const` array wherever it is indexed.
[[nodiscard]] Spirv promote_tables(const Spirv& module);

}  // namespace fragplay::spirv
