#include "shading.h"

#include <spirv-tools/libspirv.hpp>

#include "compiler/compiler.h"
#include "cpu/executable.h"
#include "cpu/ir/print.h"
#include "cpu/ir/validate.h"
#include "cpu/passes/passes.h"
#include "cpu/translate/translate.h"

namespace fragplay::test {

std::vector<Vec4> shade(Renderer& renderer, const Spirv& module, Size size, const std::vector<Vec4>& input) {
  const TextureLayout layout{.format = TexelFormat::rgba32f, .size = size};
  const auto program = renderer.load_program(module, layout.format);
  const auto target = renderer.create_texture({.layout = layout, .drawable = true});
  const auto source = renderer.create_texture({layout});
  std::vector<Vec4> pixels(size.area(), {-1, -1, -1, -1});
  renderer.upload(*target, bytes_of(pixels));
  if (!input.empty()) renderer.upload(*source, bytes_of(input));
  const Uniforms uniforms{
      .resolution = {static_cast<float>(size.width), static_cast<float>(size.height), 1}, .time = 2, .frame = 3};
  renderer.draw({program.get(), target.get(), 0, size, &uniforms, {Binding{source.get()}}});
  renderer.read(*target, {reinterpret_cast<std::uint8_t*>(pixels.data()), layout.byte_count()});
  return pixels;
}

void expect_valid_after_each_pass(const Spirv& module) {
  const auto expect_valid = [](std::string_view pass, const cpu::IrProgram& program) {
    const std::optional<std::string> broken = cpu::find_broken_rule(program);
    EXPECT_FALSE(broken) << "after " << pass << ", " << broken.value_or("") << "\n" << cpu::print(program);
  };
  const cpu::Evaluate evaluate = cpu::machine_for(cpu::best_target()).evaluate;
  const cpu::IrProgram translated = cpu::translate(module, evaluate);
  expect_valid("translate", translated);
  static_cast<void>(cpu::optimise(translated, evaluate, ~cpu::ChannelSet{0}, expect_valid));
}

void on_each_target(const std::function<void(Renderer&)>& check) {
  for (const cpu::SimdTarget target : cpu::available_targets()) {
    SCOPED_TRACE(cpu::name_of(target));
    check(*cpu::create_renderer({.simd = target, .threads = 1}));
  }
}

void expect_pixels(const std::string& declarations, const std::string& body,
                   const std::function<Vec3(int, int)>& expected) {
  const std::string glsl =
      declarations +
      "\nvoid mainImage(out vec4 colour, vec2 at) {\n  int x = int(at.x), y = int(at.y);\n  vec3 result;\n" + body +
      "\n  colour = vec4(result, 1);\n}\n";
  // Packing brings in phis, which plain compilation hardly has.
  for (const compiler::Goal goal : {compiler::Goal::play, compiler::Goal::pack}) {
    const Spirv module = compiler::compile_image(glsl, {.goal = goal});
    expect_valid_after_each_pass(module);
    on_each_target([&](Renderer& renderer) {
      const std::vector<Vec4> pixels = shade(renderer, module);
      for (int index = 0; index < std::ssize(pixels); ++index) {
        const int x = index % kShadedSize.width;
        const int y = index / kShadedSize.width;
        ASSERT_EQ((Vec3{pixels[index][0], pixels[index][1], pixels[index][2]}), expected(x, y))
            << "at " << x << ", " << y;
      }
    });
  }
}

Spirv assemble(const std::string& body, const std::string& declarations) {
  const std::string text = R"(
    OpCapability Shader
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %position %colour
    OpExecutionMode %main OriginUpperLeft
    OpDecorate %position BuiltIn FragCoord
    OpDecorate %colour Location 0
    OpDecorate %channel Binding 1
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %float = OpTypeFloat 32
    %ivec4 = OpTypeVector %int 4
    %vec4 = OpTypeVector %float 4
    %image = OpTypeImage %float 2D 0 0 0 1 Unknown
    %input = OpTypePointer Input %vec4
    %output = OpTypePointer Output %vec4
    %constant = OpTypePointer UniformConstant %image
    %zero = OpConstant %float 0
    %one = OpConstant %float 1
    %position = OpVariable %input Input
    %colour = OpVariable %output Output
    %channel = OpVariable %constant UniformConstant
  )" + declarations + R"(
    %main = OpFunction %void None %signature
    %start = OpLabel
    %at = OpLoad %vec4 %position
    %texel = OpConvertFToS %ivec4 %at
    %texture = OpLoad %image %channel
    %in = OpImageFetch %vec4 %texture %texel
  )" + body + R"(
    OpStore %colour %out
    OpReturn
    OpFunctionEnd
  )";
  Spirv module;
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_0).Assemble(text, &module)) << body;
  return module;
}

}  // namespace fragplay::test
