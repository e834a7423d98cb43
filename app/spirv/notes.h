#pragma once

#include <string_view>

namespace fragplay::spirv {

// The instruction set through which a module shows values to the interpreter's debugger. An OpExtInst of it has a
// number of the debugger's choice, and the values as its operands. They arrive as scalars, four at a time and at least
// once. Without a debugger it does nothing.
inline constexpr std::string_view kNoteSet = "NonSemantic.fragplay.Note";

}  // namespace fragplay::spirv
