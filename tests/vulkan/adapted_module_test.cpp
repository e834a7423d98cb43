#include "vulkan/adapted_module.h"

#include <gmock/gmock.h>

#include "base/bytes.h"
#include "compiler/compiler.h"
#include "support/process.h"

namespace fragplay::vulkan {
namespace {

using testing::HasSubstr;

// Whether a driver lets the NaN through depends on its version, so this looks at what it is given.
TEST(AdaptedModule, LeavesNoDriverTheChoiceOfWhetherANanLoses) {
  const Spirv module = adapt_module(compiler::compile_image(
      "void mainImage(out vec4 o, vec2 p) { o.rgb = vec3(min(p.x, 2.), max(p.x, 3.), clamp(p.y, 4., 5.)); }"));
  const test::Scratch scratch;
  const std::string listing = test::run({"spirv-dis", scratch.write("a.spv", text_of(bytes_of(module)))}).out;
  EXPECT_THAT(listing, testing::AllOf(HasSubstr(" NMin "), HasSubstr(" NMax "), HasSubstr(" NClamp ")));
  EXPECT_THAT(listing, testing::Not(testing::ContainsRegex(" F(Min|Max|Clamp) ")));
}

}  // namespace
}  // namespace fragplay::vulkan
