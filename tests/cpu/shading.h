#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "cpu/cpu_renderer.h"

namespace fragplay::test {

// Wide and high enough for several tiles, and a multiple of none.
inline constexpr Size kShadedSize{37, 19};

// Draws a module into floats that start as -1, with `input` on channel 0. Returns the rows from the bottom.
[[nodiscard]] std::vector<Vec4> shade(Renderer& renderer, const Spirv& module, Size size = kShadedSize,
                                      const std::vector<Vec4>& input = {});

// Runs the interpreter's passes on a module, and fails the test where one leaves a rule of the IR broken.
void expect_valid_after_each_pass(const Spirv& module);

void on_each_target(const std::function<void(Renderer&)>& check);

// On every target, the colour at each pixel is expected(x, y). The shader is `declarations` and then mainImage, whose
// `body` sees ints x and y and sets the vec3 `result`.
void expect_pixels(const std::string& declarations, const std::string& body,
                   const std::function<Vec3(int, int)>& expected);

// From SPIR-V's assembly language. `body` comes after the vec4 %in has been fetched from channel 0, and defines the
// vec4 %out.
[[nodiscard]] Spirv assemble(const std::string& body, const std::string& declarations = "");

}  // namespace fragplay::test
