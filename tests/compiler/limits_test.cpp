#include <algorithm>

#include "compiling.h"
#include "spirv/costs.h"
#include "spirv/instruction.h"

namespace fragplay::compiler {
namespace {

TEST(Limits, OfTextAndExpressions) {
  EXPECT_THAT(error_of(std::string(17 << 20, ' ')), HasSubstr("limit of 16 MiB"));
  EXPECT_THAT(error_in_main(std::string(1025, 'a')), HasSubstr("limit of 1024 characters"));
  EXPECT_THAT(
      error_of("#define A0 " + std::string(1000, 'a') + ";\n" + repeated("#define A$ A@ A@\n", 17) + in_main("A17")),
      HasSubstr("limit of 64 MiB"));
  EXPECT_THAT(
      error_of("uniform float[f(" + repeated("1,", 10'000) + "1)] " + repeated("a@,", 500) + "b;" + in_main("")),
      HasSubstr("limit of 8000000 tokens"));
  EXPECT_EQ(error_in_main("o.x = p.x" + repeated("+ o[0]", 3000) + ";"), "no error");
  EXPECT_THAT(error_in_main("o = o" + repeated("+ o", 10'001) + ";"), HasSubstr("limit of 10000 operators"));
  EXPECT_THAT(error_in_main(repeated("if (true) o.x++; else ", 3000) + ";"), HasSubstr("limit of 10000 levels"));
}

TEST(Limits, OfTypes) {
  EXPECT_THAT(error_in_main("float a[262145];"), HasSubstr("limit of 1 MiB"));
  EXPECT_THAT(error_in_main("struct S0 { float x; };" + repeated("struct S$ { S@ a, b; };", 60)),
              HasSubstr("limit of 1024 members"));
  EXPECT_THAT(error_in_main("struct S0 { float x; };" + repeated("struct S$ { S@ a; };", 256)),
              HasSubstr("limit of 255 levels"));
  EXPECT_THAT(error_in_main(repeated("struct S@ { float x; };", 1001)), HasSubstr("limit of 1000 structs"));
  EXPECT_THAT(error_in_main(repeated("float a@[$];", 1001)), HasSubstr("limit of 1000 array types"));
}

TEST(Limits, AnArrayNeedsASize) {
  for (const char* declaration : {"float a[];", "float[] a;", "float b, a[2][];"}) {
    EXPECT_THAT(error_in_main(declaration), HasSubstr("the array needs a size"));
  }
}

TEST(Limits, OfArraysAndConstants) {
  EXPECT_EQ(error_in_main("float a[] = float[](0." + repeated(", -1.", 20'000) + ");"), "no error");
  for (const std::string& list :
       {"float[](0." + repeated(", 1.", 65'532) + ")", "{0." + repeated(", 1.", 65'532) + "}"}) {
    EXPECT_THAT(error_in_main("float a[] = " + list + ";"), HasSubstr("limit of 65532 listed elements"));
  }
  EXPECT_THAT(error_in_main("const float a[] = float[](0." + repeated(", 1.", 4000) + "); float[4001][4001](a" +
                            repeated(", a", 4000) + ");"),
              HasSubstr("limit of 16000000 numbers"));
  EXPECT_THAT(error_in_main("float a[200000];" + repeated("o.x += float(a == a);", 3)),
              HasSubstr("limit of 500000 numbers"));
}

TEST(Limits, OfFunctions) {
  EXPECT_THAT(error_of(repeated("void f@() {}", 5001) + in_main("")), HasSubstr("limit of 5000 functions"));
  const std::string calls = repeated("f@();", 80);
  EXPECT_THAT(error_of(repeated("void f@() {}", 80) + repeated("void g@() {" + calls + "}", 80) + in_main("")),
              HasSubstr("limit of 5000 pairs"));
  EXPECT_THAT(error_of("void f(" + repeated("int,", 255) + "int) {}" + in_main("")),
              HasSubstr("limit of 255 parameters"));
  EXPECT_THAT(error_of("void f0() {}" + repeated("void f$() { f@(); f@(); }", 40) + in_main("f40();")),
              HasSubstr("limit of 4000000 instructions"));
}

TEST(Limits, OfBranches) {
  const auto loops = [](int count) { return "bool b = p.x > 0.;" + repeated("while (b);", count); };
  EXPECT_EQ(error_of("void f() { for (;;); }" + in_main(loops(20'000))), "no error");
  EXPECT_THAT(error_in_main(loops(20'001)), HasSubstr("limit of 20000 branches"));
  EXPECT_THAT(error_of(repeated("int g@ = iFrame > 0 ? iFrame + 1 : 0;", 20'001) + in_main("")),
              HasSubstr("limit of 20000 branches"));
  EXPECT_THAT(error_in_main("switch (iFrame) {" + repeated("case @: break;", 16'384) + "}"),
              HasSubstr("limit of 16383 cases"));
}

TEST(Limits, OfTheCompilersMemory) {
  EXPECT_THAT(error_of("#define A0 o+=o;o+=o;\n" + repeated("#define A$ A@ A@\n", 19) + in_main("A19")),
              HasSubstr("limit of 768 MiB"));
  // No count of tokens shows the size of these.
  EXPECT_THAT(error_in_main("float a[1 << 26]; o.x = float((a) == a);"), HasSubstr("limit of 768 MiB"));
  EXPECT_THAT(error_in_main("double x, a[1000000]; o.x = float((a) == a) + float((a) != a);"),
              HasSubstr("limit of 768 MiB"));
}

TEST(Limits, TheValidatorsStepsAreCountedOverFunctionsAndPasses) {
  const std::string chain = repeated("if (p.x < @.) o.x = p.y; else ", 300) + ";";
  const std::string functions =
      repeated("void f@(out vec4 o, vec2 p) {" + chain + "}", 6) + in_main(repeated("f@(o, p);", 6));
  EXPECT_EQ(error_of(functions), "no error");
  for (const Goal goal : {Goal::check, Goal::pack}) {
    EXPECT_THAT(error_of(image_project(functions), {.goal = goal}), HasSubstr("limit of 100000000 steps"));
  }

  Demo demo = compile(image_project(in_main(chain)));
  ASSERT_LT(spirv::costs_of(demo.modules[0]).validation_steps, 50e6);
  demo.scene.passes.resize(6, {PassKind::buffer});
  demo.modules.resize(6, demo.modules[0]);
  EXPECT_THAT([&] { validate(demo); }, ::testing::ThrowsMessage<Error>(HasSubstr("limit of 100000000 steps")));
}

TEST(Limits, WhatWouldSwampTheOptimiserIsPackedAsItIs) {
  const auto stores = [](int statements) {
    const Spirv module = compile_image(in_main("float d;" + repeated("d = sin(d + p.x);", statements) + "o.x = d;"),
                                       {.goal = Goal::pack});
    return std::ranges::count(spirv::instructions_of(module), spv::OpStore, &spirv::Instruction::op);
  };
  EXPECT_LT(stores(100), 10);
  EXPECT_GT(stores(5000), 5000);
}

}  // namespace
}  // namespace fragplay::compiler
