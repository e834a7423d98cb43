#include "spirv/passes/to_compute.h"

#include <gmock/gmock.h>

#include "base/bytes.h"
#include "compiler/compiler.h"
#include "tools.h"

namespace fragplay::spirv {
namespace {

constexpr const char* kDerivatives = "SPV_NV_compute_shader_derivatives";

// "valid", "refused", or what spirv-val has against the compute module.
std::string verdict(const std::string& glsl, const char* derivatives = nullptr,
                    compiler::Goal goal = compiler::Goal::play) {
  const auto module = to_compute(compiler::compile_image(glsl, {.goal = goal}), TexelFormat::rgba8, derivatives);
  return module ? test::validity_of(*module) : "refused";
}

std::string main_with(const std::string& body) { return "void mainImage(out vec4 o, in vec2 p) {" + body + "}"; }

TEST(ComputeModule, IsValidWithOrWithoutCoordinatesAndSamples) {
  EXPECT_EQ(verdict(main_with("")), "valid");
  const std::string samples = main_with(R"(
      o = texture(iChannel0, p) + texture(iChannel0, p, 2.) + textureOffset(iChannel0, p, ivec2(1), 1.) +
          textureProj(iChannel0, vec3(p, 2)) + texelFetch(iChannel0, ivec2(gl_FragCoord.xy), 0);)");
  EXPECT_EQ(verdict(samples), "valid");
  EXPECT_EQ(verdict(samples, kDerivatives), "valid");
}

TEST(ComputeModule, DiscardReturnsThroughEveryCaller) {
  const std::string glsl = R"(
      struct Hit { float depth[2]; };
      Hit trace(float x) { if (x > 3.) discard; return Hit(float[](x, x)); }
      bool near(float x) { return trace(x).depth[0] < 1. || trace(x * 2.).depth[1] < 1.; })" +
                           main_with("for (int i = 0; i < iFrame; ++i) o.r += p.y > 1. && near(p.x + o.r) ? 1. : 2.;");
  EXPECT_EQ(verdict(glsl), "valid");
  EXPECT_EQ(verdict(glsl, nullptr, compiler::Goal::pack), "valid");
}

TEST(ComputeModule, RefusesWhatWouldComeOutDifferently) {
  const std::string slope = "o.r = dFdx(p.x);";
  EXPECT_EQ(verdict(main_with(slope), kDerivatives), "valid");
  EXPECT_EQ(verdict(main_with(slope)), "refused");
  EXPECT_EQ(verdict(main_with("if (p.x > 2.) discard;" + slope), kDerivatives), "refused");
  EXPECT_EQ(verdict("void next(inout float x) { if (++x > 9.) discard; }" +
                    main_with("for (float x = p.x; x < iTime; next(x)) o.r += x;")),
            "refused");
}

}  // namespace
}  // namespace fragplay::spirv
