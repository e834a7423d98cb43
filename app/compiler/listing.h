#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/macros.h"

namespace fragplay::compiler {

// The text that glslang is given, and the line of source that each of its lines came from.
struct Listing {
  std::string text;
  std::vector<std::uint32_t> origins;

  void add(std::string_view own_lines);
  // Throws SourceFault.
  void add(const Tokens& tokens);
};

// A fault on a line of the listing, counted from 1. Line 0 is none in particular.
struct ListingFault {
  int line = 0;
  std::string cause;
  std::string remedy = "correct the shader";
};

}  // namespace fragplay::compiler
