#pragma once

#include "spirv/instruction.h"

namespace fragplay::spirv {

// Makes true the default of the boolean specialization constant `spec_id`. Returns whether the module has it.
bool switch_on(Spirv& module, std::uint32_t spec_id);

}  // namespace fragplay::spirv
