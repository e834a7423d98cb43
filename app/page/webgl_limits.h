#pragma once

#include <string_view>

#include "demo/module_interface.h"

namespace fragplay::page {

inline constexpr std::string_view kRemedy = "a bundle or a standalone program can play it";

// Throws an Error that names no file, for a shader that uses `what`.
[[noreturn]] void refuse_for_webgl(std::string_view what);

// Throws that if a module needs what WebGL 2 lacks.
void check_fits_webgl(const Spirv& module);

}  // namespace fragplay::page
