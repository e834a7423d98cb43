#pragma once

#include "compiler/preprocessor.h"

// Edits for what desktop drivers and older GLSL take, and the module interface or glslang does not.
namespace fragplay::compiler {

// A sampler1D becomes a sampler2D of one row, and its reads become calls of these, which the environment declares.
inline constexpr std::string_view kRowReaderPrefix = "fragplay1D_";
void flatten_1d_samplers(PassCode& code);

// An integer that is too long has all its bits set.
void saturate_long_integers(Tokens& tokens);

// After `for (int k ...) if (...) ...;` glslang looks ahead for an `else`, and takes a `k` there for the loop's.
void close_loop_scopes(Tokens& tokens);

}  // namespace fragplay::compiler
