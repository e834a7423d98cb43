#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <shaderc/shaderc.hpp>
#include <spirv-tools/libspirv.hpp>

#include "compiling.h"

namespace fragplay::compiler {
namespace {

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

// What no GLSL gives. The module has the uniform %time and the sampler %channel, and its main() runs `code`.
struct Assembly {
  std::string imports, decorations, declarations, code;
};

std::string verdict_on_assembly(const Assembly& parts) {
  const std::string text = "OpCapability Shader %glsl = OpExtInstImport \"GLSL.std.450\" " + parts.imports + R"(
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main"
      OpExecutionMode %main OriginUpperLeft )" +
                           parts.decorations + R"(
      OpDecorate %Block Block  OpMemberDecorate %Block 0 Offset 12  OpMemberDecorate %Block 1 Offset 56
      OpDecorate %block DescriptorSet 0  OpDecorate %block Binding 0
      OpDecorate %channel DescriptorSet 0  OpDecorate %channel Binding 1
      %void = OpTypeVoid  %Main = OpTypeFunction %void
      %float = OpTypeFloat 32  %vec2 = OpTypeVector %float 2  %vec4 = OpTypeVector %float 4
      %int = OpTypeInt 32 1  %ivec2 = OpTypeVector %int 2
      %0 = OpConstant %int 0  %1 = OpConstant %int 1  %half = OpConstant %float 0.5  %at = OpConstantNull %vec2
      %Block = OpTypeStruct %float %int  %BlockPointer = OpTypePointer Uniform %Block
      %FloatPointer = OpTypePointer Uniform %float  %IntPointer = OpTypePointer Uniform %int
      %block = OpVariable %BlockPointer Uniform
      %Image = OpTypeImage %float 2D 0 0 0 1 Unknown  %Sampler = OpTypeSampledImage %Image
      %SamplerPointer = OpTypePointer UniformConstant %Sampler
      %channel = OpVariable %SamplerPointer UniformConstant )" +
                           parts.declarations + R"(
      %main = OpFunction %void None %Main  %start = OpLabel
      %time = OpAccessChain %FloatPointer %block %0  %sampler = OpLoad %Sampler %channel )" +
                           parts.code + R"(
      OpReturn  OpFunctionEnd)";
  Demo demo{.modules = {{}}};
  demo.scene.passes.push_back({PassKind::image, "Image"});
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_0).Assemble(text, &demo.modules[0]));
  return verdict_on(demo);
}

TEST(Validate, RefusesWhatNeedsNoCapabilityYetIsNotInTheInterface) {
  EXPECT_EQ(verdict_on_assembly({}), "valid");
  EXPECT_THAT(verdict_on_assembly({.imports = R"(%cl = OpExtInstImport "OpenCL.std")"}), HasSubstr("OpenCL.std"));
  // Newer validators see this one themselves.
  EXPECT_THAT(verdict_on_assembly({.decorations = "OpDecorate %channel Binding 99"}),
              testing::AnyOf(HasSubstr("disagree"), HasSubstr("Binding multiple times")));
  EXPECT_THAT(verdict_on_assembly({.code = "%x = OpImageSampleDrefImplicitLod %float %sampler %at %half"}),
              HasSubstr("depth textures"));
  EXPECT_THAT(
      verdict_on_assembly({.code = "%n = OpAccessChain %IntPointer %block %1  %x = OpAtomicIAdd %int %n %1 %0 %1"}),
      HasSubstr("atomics"));
  for (const char* write : {"%x = OpExtInst %float %glsl Modf %half %time", "OpCopyMemory %time %time"}) {
    EXPECT_THAT(verdict_on_assembly({.code = write}), HasSubstr("writes to the uniforms"));
  }
}

TEST(Validate, KeepsTexelOffsetsWithinWhatEveryDeviceHas) {
  const auto verdict = [](const std::string& offset) {
    return verdict_on_assembly(
        {.declarations = "%y = OpConstant %int " + offset + " %offset = OpConstantComposite %ivec2 %0 %y",
         .code = "%x = OpImageSampleExplicitLod %vec4 %sampler %at Grad|ConstOffset %at %at %offset"});
  };
  for (const char* offset : {"-8", "7"}) EXPECT_EQ(verdict(offset), "valid");
  for (const char* offset : {"-9", "8"}) EXPECT_THAT(verdict(offset), HasSubstr("texel offset"));
}

TEST(Validate, RefusesArraysThatWouldSwampADriver) {
  const auto verdict = [](const std::string& length) {
    return verdict_on_assembly({.declarations = "%n = " + length + R"( %Array = OpTypeArray %float %n
        %Pointer = OpTypePointer Private %Array  %array = OpVariable %Pointer Private)"});
  };
  EXPECT_EQ(verdict("OpConstant %int 262144"), "valid");
  for (const char* length :
       {"OpConstant %int 262145", "OpSpecConstant %int 262145", "OpSpecConstantOp %int ISub %0 %1"}) {
    EXPECT_THAT(verdict(length), HasSubstr("limit of 1 MiB")) << length;
  }
  EXPECT_THAT(verdict_on_assembly({.declarations = "%n = OpConstant %int 16000001  %Array = OpTypeArray %float %n"}),
              HasSubstr("limit of 16000000 numbers"));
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
