#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <shaderc/shaderc.hpp>

#include "compiler/compiler.h"

namespace fragplay::compiler {
namespace {

using ::testing::HasSubstr;

// As someone else's compiler would make it.
Spirv foreign_module(const std::string& declarations, const std::string& colour,
                     shaderc_shader_kind stage = shaderc_fragment_shader) {
  static const auto* const kCompiler = new shaderc::Compiler;
  const auto result = kCompiler->CompileGlslToSpv(
      "#version 450\nlayout(location = 0) out vec4 o;\n" + declarations + "\nvoid main() { o = " + colour + "; }",
      stage, "a");
  EXPECT_EQ(result.GetErrorMessage(), "");
  return {result.begin(), result.end()};
}

template <class Checked>
std::string verdict_on(const Checked& checked) {
  try {
    validate(checked);
  } catch (const Error& error) {
    return error.cause();
  }
  return "valid";
}

TEST(Validate, AcceptsAnySubsetOfTheInterface) {
  EXPECT_EQ(verdict_on(foreign_module("layout(binding = 0) uniform U { layout(offset = 12) float t; };"
                                      "layout(binding = 16) uniform samplerCube c;",
                                      "texture(c, gl_FragCoord.xyz) * t")),
            "valid");
}

TEST(Validate, WhatWouldTakeTooLongIsNeitherOpenedNorPacked) {
  std::string chain, row;
  for (int index = 0; index < 450; ++index) chain += "if (p.x < " + std::to_string(index) + ".) o.x = p.y; else ";
  for (int index = 0; index < 6500; ++index) row += "if (p.x < o.y) o.y += p.y;";
  for (const auto& [body, limit] : {std::pair(chain + ";", "limit of 400"), std::pair(row, "limit of 12000")}) {
    const std::string glsl = "void mainImage(out vec4 o, vec2 p) {" + body + "}";
    EXPECT_THAT(verdict_on(compile_image(glsl)), HasSubstr(limit));
    EXPECT_THROW((void)compile_image(glsl, {.goal = Goal::pack}), Error);
  }
}

TEST(Validate, RefusesWhatNoRendererSupplies) {
  const auto verdict = [](const std::string& declarations, const std::string& colour) {
    return verdict_on(foreign_module(declarations, colour));
  };
  EXPECT_THAT(verdict("layout(location = 0) in vec4 v;", "v"), HasSubstr("input other than FragCoord"));
  EXPECT_THAT(verdict("layout(location = 1) out vec4 v;", "v = vec4(1)"), HasSubstr("output other than"));
  EXPECT_THAT(verdict("layout(push_constant) uniform U { vec4 v; };", "v"), HasSubstr("push constants"));
  EXPECT_THAT(verdict("layout(binding = 0) uniform U { vec4 v[88]; };", "v[0]"), HasSubstr("block other than"));
  EXPECT_THAT(verdict("layout(binding = 0) buffer U { vec4 v; };", "v"), HasSubstr("block other than"));
  EXPECT_THAT(verdict("layout(set = 1, binding = 0) uniform U { vec4 v; };", "v"), HasSubstr("descriptor set"));
  EXPECT_THAT(verdict("layout(binding = 17) uniform sampler2D s;", "texture(s, vec2(0))"), HasSubstr("binding 17"));
  EXPECT_THAT(verdict("layout(binding = 1) uniform isampler2D s;", "texture(s, vec2(0))"), HasSubstr("binding 1"));
  EXPECT_THAT(verdict_on(foreign_module("", "vec4(1)", shaderc_vertex_shader)), HasSubstr("fragment shader"));
}

TEST(Validate, RefusesEveryCutOfAModule) {
  const Spirv whole = compile_image("void mainImage(out vec4 o, vec2 p) { o.x = iTime; }");
  for (auto end = whole.begin(); end != whole.end(); ++end) EXPECT_NE(verdict_on(Spirv(whole.begin(), end)), "valid");
}

TEST(Validate, RefusesASamplerOfAnotherShapeThanItsInput) {
  Demo demo = compile(image_project("void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p); }"));
  demo.scene.passes[0].channels = {{InputKind::keyboard}};
  EXPECT_EQ(verdict_on(demo), "valid");
  demo.scene.passes[0].channels = {{InputKind::cube_buffer}};
  EXPECT_EQ(verdict_on(demo), "Image: the module reads channel 0 as a sampler2D, which its input is not");
}

}  // namespace
}  // namespace fragplay::compiler
