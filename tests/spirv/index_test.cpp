#include "spirv/index.h"

#include <gmock/gmock.h>

#include "compiler/compiler.h"

namespace fragplay::spirv {
namespace {

TEST(Index, KnowsTypesPointersAndDecorations) {
  const Spirv module = compiler::compile_image(R"(
      struct Hit { float depth; vec3 normals[5]; };
      Hit hit;
      void mainImage(out vec4 o, vec2 p) { hit.normals[iFrame].y = p.x; o.x = hit.depth; })");
  const Index index(module);
  const auto is_hit = [&](const Instruction& in) {
    return in.op == spv::OpVariable && index.name(in.result()) == "hit";
  };
  const Id hit = std::ranges::find_if(index.head(), is_hit)->result();
  const Id type = index.pointee_of(hit);
  EXPECT_EQ(index.part_count(type), 2U);
  EXPECT_EQ(index.part_count(index.part_type(type, 1)), 5U);
  EXPECT_EQ(index.scalar_count(type), 16);
  const auto leads_into_hit = [&](const Instruction& in) {
    return in.is_access_chain() && index.base_of(in.result()) == hit;
  };
  EXPECT_EQ(std::ranges::count_if(index.code(), leads_into_hit), 2);
  const auto is_block = [&](const Instruction& in) {
    return index.decoration(in.result(), spv::DecorationBlock) == 0U;
  };
  const Id block = std::ranges::find_if(index.head(), is_block)->result();
  EXPECT_EQ(index.decoration(block, spv::DecorationOffset, 0), offsetof(Uniforms, frame));
}

TEST(Index, TakesAModuleThatIsNotValid) {
  Spirv module{spv::MagicNumber, spv::Version, 0, 4, 0};
  append_instruction(module, spv::OpTypeArray, {1, 1, 77});
  append_instruction(module, spv::OpCopyObject, {1, 2, 3});
  append_instruction(module, spv::OpCopyObject, {1, 3, 2});
  append_instruction(module, spv::OpConstant, {1, 900});
  const Index index(module);
  EXPECT_EQ(index.part_count(1), 0U);
  EXPECT_GT(index.scalar_count(1), 4e9);
  EXPECT_EQ(index.base_of(2), 3U);
  EXPECT_EQ(index.definition(900).op, spv::OpNop);
  module[kBoundWord] = kLargestBound + 1;
  EXPECT_THROW(Index{module}, Error);
}

}  // namespace
}  // namespace fragplay::spirv
