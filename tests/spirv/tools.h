#pragma once

#include <spirv-tools/libspirv.hpp>
#include <string>

#include "demo/module_interface.h"

namespace fragplay::test {

// "valid", or what the validator holds against it.
inline std::string validity_of(const Spirv& module) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  std::string complaints;
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { complaints += text; });
  return tools.Validate(module) ? "valid" : complaints;
}

inline std::string disassemble(const Spirv& module) {
  std::string text;
  spvtools::SpirvTools(SPV_ENV_VULKAN_1_1).Disassemble(module, &text);
  return text;
}

}  // namespace fragplay::test
