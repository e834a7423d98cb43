#include <fmt/format.h>

#include "base/error.h"
#include "compiler/compiler.h"
#include "shading.h"
#include "spirv/instruction.h"

namespace fragplay::test {
namespace {

void expect_refusal(const Spirv& module, const std::string& words) {
  EXPECT_THAT([&] { cpu::check_module(module); }, testing::ThrowsMessage<Error>(testing::HasSubstr(words)));
}

TEST(Refusals, NameTheInstructionThatIsLacking) {
  expect_refusal(assemble("%out = OpImageSparseRead %vec4 %texture %texel"), "does not support OpImageSparseRead");
  expect_refusal(assemble("%out = OpImageRead %vec4 %texture %texel"), "no storage image");
  expect_refusal(assemble("OpEmitVertex"), "does not support OpEmitVertex");
  expect_refusal(assemble("%out = OpCopyObject %vec4 %in", "%double = OpTypeFloat 64"), "64-bit numbers");
}

TEST(Refusals, OfMalformedControlFlow) {
  expect_refusal(assemble("%nothing = OpFunctionCall %void %main"), "calls itself");
  expect_refusal(assemble("OpBranch %nowhere\n%next = OpLabel"), "leads to no block");
  expect_refusal(assemble("%out = OpFAdd %vec4 %out %in"), "not defined");
  expect_refusal(assemble("OpBranch %start\n%next = OpLabel"), "go round with no loop header");
  expect_refusal({}, "damaged");
}

TEST(Refusals, OfALabelThatIsDefinedTwice) {
  Spirv module = assemble(R"(OpBranch %header
                             %header = OpLabel
                             OpLoopMerge %after %header None
                             OpBranch %header
                             %after = OpLabel
                             %out = OpCopyObject %vec4 %in)");
  // A second block with the loop header's label, and no merge instruction, goes before OpFunctionEnd.
  const std::vector<spirv::Instruction> instructions = spirv::instructions_of(module);
  const std::uint32_t header = (*std::ranges::find(instructions, spv::OpBranch, &spirv::Instruction::op))[0];
  module.pop_back();
  spirv::append_instruction(module, spv::OpLabel, {header});
  spirv::append_instruction(module, spv::OpReturn, {});
  spirv::append_instruction(module, spv::OpFunctionEnd, {});
  expect_refusal(module, "a label is defined twice");
}

TEST(Refusals, NameTheLimitThatIsPassed) {
  std::string doubling = "%f0 = OpFunction %void None %signature\n%start0 = OpLabel\nOpReturn\nOpFunctionEnd\n";
  for (int level = 1; level <= 30; ++level) {
    doubling += fmt::format(R"(%f{0} = OpFunction %void None %signature
                               %start{0} = OpLabel
                               %once{0} = OpFunctionCall %void %f{1}
                               %twice{0} = OpFunctionCall %void %f{1}
                               OpReturn
                               OpFunctionEnd )",
                            level, level - 1);
  }
  expect_refusal(assemble("%nothing = OpFunctionCall %void %f30\n%out = OpCopyObject %vec4 %in", doubling),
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
