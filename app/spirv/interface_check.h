#pragma once

#include <map>
#include <string>
#include <string_view>

#include "demo/module_interface.h"

// What docs/module-interface.md asks of a module beyond being valid. These throw an Error that names no file.
namespace fragplay::spirv {

inline constexpr const char* kModuleRemedy = "build it as docs/module-interface.md says, or play its GLSL";

// "the module " goes before `cause`.
[[noreturn]] void refuse_module(const std::string& cause);

// Refuses what needs a feature that a device may lack, or an input that a channel cannot be.
void check_instructions(const Spirv& module);

// Refuses a valid module's variables if no renderer supplies them. Returns the GLSL type of each channel's sampler.
std::map<int, std::string_view> check_interface(const Spirv& module);

}  // namespace fragplay::spirv
