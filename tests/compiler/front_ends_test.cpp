#include "compiler/front_ends.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "compiler/call_graph.h"
#include "compiling.h"
#include "spirv/instruction.h"

namespace fragplay::compiler {
namespace {

// Less the header and what tells how the module was made.
Spirv program_words(const Spirv& module) {
  Spirv words;
  for (const spirv::Instruction& instruction : spirv::instructions_of(module)) {
    if (instruction.op == spv::OpSource || instruction.op == spv::OpSourceExtension) continue;
    spirv::append_instruction(words, instruction.op, {}, instruction.operands);
  }
  return words;
}

// A shader that calls each of the prototypes.
std::string shader_calling(const std::string& prototypes) {
  std::string calls;
  Lexer lexer(prototypes);
  int count = 0;
  for (Token result = lexer.next(); !result.is_end(); result = lexer.next()) {
    const std::string name(lexer.next().text);
    std::string variables;
    std::string arguments;
    bool has_sampler = false;
    for (Token token = lexer.next(); token != ";"; token = lexer.next()) {
      if (!token.is_name() || token == "out") continue;
      std::string argument = "a" + std::to_string(++count);
      if (token.text.starts_with("sampler")) {
        has_sampler = true;
        argument = token == "sampler2D" ? "iChannel0" : token == "sampler3D" ? "iChannel1" : "iChannel2";
      } else if (has_sampler && token.text.starts_with("ivec")) {
        argument = std::string(token.text) + "(1)";  // An offset must be constant.
      } else {
        variables.append(token.text).append(" ").append(argument).append(";");
      }
      arguments += (arguments.empty() ? "" : ", ") + argument;
    }
    calls.append("{ ").append(variables).append(result.text).append(" r = ").append(name);
    calls.append("(").append(arguments).append("); }\n");
  }
  return "void mainImage(out vec4 o, vec2 p) {\n" + calls + "}";
}

TEST(FrontEnds, AgreeOnEveryBuiltInFunctionOfTheBrowser) {
  Lexer lexer(
      "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt "
      "inversesqrt abs sign floor trunc round roundEven ceil fract mod modf min max clamp mix step smoothstep isnan "
      "isinf floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat packSnorm2x16 unpackSnorm2x16 packUnorm2x16 "
      "unpackUnorm2x16 packHalf2x16 unpackHalf2x16 length distance dot cross normalize faceforward reflect refract "
      "matrixCompMult outerProduct transpose determinant inverse lessThan lessThanEqual greaterThan greaterThanEqual "
      "equal notEqual any all not textureSize texture textureProj textureLod textureOffset texelFetch texelFetchOffset "
      "textureLodOffset textureGrad dFdx dFdy fwidth");
  Names names;
  for (Token name = lexer.next(); !name.is_end(); name = lexer.next()) {
    EXPECT_NE(built_in_prototypes({name.text}), "") << name.text;
    names.insert(name.text);
  }

  Project project = image_project(shader_calling(built_in_prototypes(names)));
  project.scene.media.push_back({.kind = MediaKind::volume});
  project.scene.passes[0].channels = {{}, {InputKind::media}, {InputKind::cube_buffer}};
  PassCode code;
  preprocess(project, 0, code);
  const Shader shader = assemble(project, project.scene.passes[0], code);
  const std::optional<Spirv> lean = compile_lean(shader);
  ASSERT_TRUE(lean.has_value());
  EXPECT_NO_THROW(validate(*lean));
  EXPECT_TRUE(program_words(*lean) == program_words(compile_full(shader, {})));
}

TEST(ConstantTables, AreInitialisedOnceAndNeverCopied) {
  const Spirv module = compile_image(R"(
      const vec2 a[3] = vec2[](vec2(1), vec2(2), vec2(3));
      int b[2] = int[](4, 5);
      void mainImage(out vec4 o, vec2 p) { o = vec4(a[iFrame], a[iFrame + 1].x, b[iFrame]); })");
  validate(module);
  std::set<std::uint32_t> tables;
  for (const spirv::Instruction& instruction : spirv::instructions_of(module)) {
    if (instruction.op == spv::OpVariable && instruction.operands.size() == 4) tables.insert(instruction[1]);
    if (instruction.op == spv::OpStore) {
      EXPECT_FALSE(tables.contains(instruction[0]));
    }
  }
  EXPECT_EQ(tables.size(), 2U);
}

TEST(CallGraph, ListsEachCallOnceFromMainOutwards) {
  CallGraph graph;
  for (const auto& [caller, callee] :
       {CallGraph::Call{"b(", "a("}, {"aside(", "b("}, {"c(", "b("}, {"main(", "c("}, {"c(", "b("}}) {
    graph.add(caller, callee);
  }
  EXPECT_EQ(graph.calls_from_main_outwards(),
            (std::vector<CallGraph::Call>{{"main(", "c("}, {"c(", "b("}, {"b(", "a("}, {"aside(", "b("}}));
}

TEST(Constants, AreSharedHoweverManyThereAre) {
  const std::string uses = repeated("o = max(o, vec4(@, 1, 2, 3));", 2000);
  const Spirv module = compile_image(in_main("float a[7]; " + uses + "float b[7] = a; o.x += b[iFrame];" + uses));
  EXPECT_NO_THROW(validate(module));
  const auto composites =
      std::ranges::count(spirv::instructions_of(module), spv::OpConstantComposite, &spirv::Instruction::op);
  EXPECT_THAT(composites, ::testing::AllOf(::testing::Ge(2000), ::testing::Lt(2010)));
}

}  // namespace
}  // namespace fragplay::compiler
