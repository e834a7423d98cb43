#include <fmt/format.h>

#include "base/error.h"
#include "compiler/compiler.h"
#include "shading.h"

namespace fragplay::test {
namespace {

void expect_refusal(const Spirv& module, const std::string& words) {
  EXPECT_THAT([&] { cpu::check_module(module); }, testing::ThrowsMessage<Error>(testing::HasSubstr(words)));
}

TEST(Refusals, NameTheInstructionThatIsLacking) {
  expect_refusal(assemble("%out = OpImageRead %vec4 %texture %texel"), "does not support OpImageRead");
  expect_refusal(assemble("OpEmitVertex"), "does not support OpEmitVertex");
  expect_refusal(assemble("%out = OpCopyObject %vec4 %in", "%double = OpTypeFloat 64"), "64-bit numbers");
}

TEST(Refusals, OfMalformedControlFlow) {
  expect_refusal(assemble("%nothing = OpFunctionCall %void %main"), "calls itself");
  expect_refusal(assemble("OpBranch %nowhere\n%next = OpLabel"), "leads to no block");
  expect_refusal(assemble("%out = OpFAdd %vec4 %out %in"), "not defined");
  expect_refusal({}, "damaged");
}

TEST(Refusals, NameTheLimitThatIsPassed) {
  std::string doubling = "float f0(float x) { return sin(x); }";
  for (int level = 1; level <= 30; ++level) {
    doubling += fmt::format("float f{0}(float x) {{ return f{1}(f{1}(x)); }}", level, level - 1);
  }
  expect_refusal(compiler::compile_image(doubling + "void mainImage(out vec4 o, vec2 p) { o.x = f30(p.x); }"),
                 "limit of 4000000 instructions");
  expect_refusal(compiler::compile_image("float a[200000], b[200000]; void mainImage(out vec4 o, vec2 p) {"
                                         "a[int(p.x)] = b[int(p.y)] = p.x; o.x = a[int(p.y)] + b[int(p.x)]; }"),
                 "limit of 1048576 bytes a pixel");
}

// Each exit would copy each element.
TEST(Refusals, OfExitsThatWouldTakeGigabytesToCompile) {
  constexpr int kCount = 3000;
  std::string stores;
  std::string exits;
  std::string loads;
  for (int index = 0; index < kCount; ++index) {
    stores += fmt::format("a[{0}] = p.x * {0}.;", index);
    exits += fmt::format("if (p.y == {}.) break;", index);
    loads += fmt::format("o.x += a[{}];", index);
  }
  expect_refusal(compiler::compile_image(fmt::format(
                     "void mainImage(out vec4 o, vec2 p) {{ float a[{}]; while (p.x++ < iTime) {{ {} {} }} {} }}",
                     kCount, stores, exits, loads)),
                 "limit of 4000000 instructions");
}

}  // namespace
}  // namespace fragplay::test
