#include <set>

#include "compiler/declarations.h"
#include "compiler/fold_constants.h"
#include "compiler/type_sizes.h"
#include "compiling.h"
#include "spirv/instruction.h"
#include "support/pixels.h"

namespace fragplay::compiler {
namespace {

// Calls `use` with the tokens of this code, declared in full and folded.
template <class Use>
auto with_folded(const std::string& glsl, const Use& use) {
  Lexer lexer(glsl);
  Tokens tokens;
  for (Token token = lexer.next(); !token.is_end(); token = lexer.next()) tokens.push_back(token);
  Spellings spellings;
  return use(fold_constants(complete_declarations(tokens, spellings), spellings));
}

// Without spaces, from the last `@` on.
std::string folded(const std::string& glsl) {
  return with_folded(glsl, [](const Tokens& tokens) {
    std::string text;
    for (const Token& token : tokens) text += token.text;
    return text.substr(text.rfind('@') + 1);
  });
}

TEST(Folding, RoundsEachStepToSinglePrecision) {
  EXPECT_EQ(folded("int(.3 / .1), 1. / .1, 16777216. + 1. - 16777216., -.5 * vec2(1, -4) + 1.;"),
            "int(3.),10.,0.,vec2(0.5,3.);");
  EXPECT_EQ(folded("float(7 / 2) * 2., 1. - 3., 0x10 * .5f, 010 * 1e0, floor(1. / .2);"), "6.,(-2.),8.,8.,5.;");
}

TEST(Folding, FollowsSwizzlesAndLeavesGlslangTheExactFloats) {
  EXPECT_EQ(folded("1. / vec2(2, .1).y, -vec3(1, 2, 3).br;"), "10.,-vec2(3.,1.);");
  EXPECT_EQ(folded("mat2(.1) * 3.;"), "mat2(0.10000000149011612)*3.;");
}

TEST(Folding, KeepsToPrecedenceAndLeavesWhatItDoesNotKnow) {
  for (const char* code : {"x-1.+2.;", "x/2.*4.;", "1.+2.*x;", "x*-1.+2.;", "f(1.)*2.;", "1./0.;", "2.*vec2(1,2).z;",
                           "x%2*3.;", "x++-1.+2.;", "a[i]-1.+2.;", "s.floor(2.);", "max(1,2);", "1./2.lf;"}) {
    EXPECT_EQ(folded(code), code);
  }
  EXPECT_EQ(folded("x + 2. * 3. - (1. + 1.) * x;"), "x+6.-(2.)*x;");
  EXPECT_EQ(folded("return -1. + 3.;"), "return2.;");
}

TEST(Folding, FollowsConstantsThroughScopes) {
  EXPECT_EQ(folded("const float a = 1, b = a / 4.; const int n = 3; @ b * 2., x[n * 2], s.b * 2.;"),
            "0.5,x[6],s.b*2.;");
  EXPECT_EQ(folded("const float a = 1.; { const float a = 5.; } @ a + a;"), "2.;");
  for (const char* hiding : {"{ float a;", "{ float b = 1., a = b;", "void f(float a) {", "{ for (float a = 0.;;)",
                             "{ S[2] a = s;", "{ struct { int n; } a;"}) {
    EXPECT_EQ(folded(std::string("const float a = 1.;") + hiding + "@ a + a;"), "a+a;") << hiding;
  }
  EXPECT_EQ(folded("float a = 2.; for (const float a = 1.;;) {} @ a + a;"), "a+a;");
  EXPECT_EQ(folded("float sqrt(float x); @ sqrt(4.);"), "sqrt(4.);");
}

TEST(TypeSizes, AreBoundedFromTheTokens) {
  const auto largest = [](const std::string& glsl) { return with_folded(glsl, largest_type); };
  EXPECT_EQ(largest("vec3 a = b[i], c = f(a, b[j * 9]);"), 3);
  EXPECT_EQ(largest("const int n = 5; float a, b[n * 2][3];"), 30);
  EXPECT_EQ(largest("struct S { mat2 m[2]; int a, b; }; void f(int n, S list[7]) {}"), 70);
  EXPECT_EQ(largest("vec2 a[] = vec2[](b, c, f(d, e)); int n[] = {1, 2};"), 6);
  for (const char* code : {"float a[1 << 9];", "x = float[][](a, a);", "float[] a[] = {b, b};"}) {
    EXPECT_GT(largest(code), 1e30) << code;
  }
}

std::size_t count_tables(const Spirv& module) {
  validate(module);
  std::set<spirv::Id> tables;
  for (const spirv::Instruction& in : spirv::instructions_of(module)) {
    if (in.op == spv::OpVariable && in.initialiser()) tables.insert(in.result());
    EXPECT_FALSE(in.op == spv::OpStore && tables.contains(in.pointer()));
  }
  return tables.size();
}

TEST(Tables, AreInitialisedOnceAndNeverCopied) {
  EXPECT_EQ(count_tables(compile_image(R"(
      const vec2 a[3] = vec2[](vec2(1), vec2(2), vec2(3));
      int b[2] = int[](4, 5);
      void mainImage(out vec4 o, vec2 p) { o = vec4(a[iFrame], a[iFrame + 1].x, b[iFrame]); })")),
            2U);
}

TEST(Tables, LongOnesKeepTheirValuesAndMayStillBeConstants) {
  const std::string tables = "const int a[] = int[](" + repeated("-@,", 300) + "0x7);" +  //
                             "const vec2[301] b = vec2[301](" + repeated("vec2(@, 1. / 4.),", 300) + "vec2(-9));";
  const auto pixel = [&](const std::string& body) {
    const test::Scratch scratch;
    return test::rendered_pixel(scratch.write("a.glsl", tables + body));
  };
  const std::string reads =
      "o.rgb = vec3(-a[iFrame + 200] + a[300], dot(b[iFrame + 5], vec2(1, 8)), -b[iFrame + 999].y) / 255.;";
  EXPECT_EQ(count_tables(compile_image(tables + in_main(reads))), 2U);
  EXPECT_EQ(pixel(in_main(reads)), (test::Rgb{207, 7, 9}));
  EXPECT_EQ(pixel("const int n = a[300];" + in_main("float c[n]; o.r = float(c.length()) / 255.;")),
            (test::Rgb{7, 0, 0}));
  EXPECT_EQ(pixel(in_main("o.g = float[](" + repeated("@.,", 300) + "0.)[iFrame + 33] / 255.;")),
            (test::Rgb{0, 33, 0}));
}

}  // namespace
}  // namespace fragplay::compiler
