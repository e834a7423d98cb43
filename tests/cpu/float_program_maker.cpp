#include <array>
#include <random>
#include <string_view>

#include "program_maker.h"

namespace fragplay::test {
namespace {

// In these, `@` is an expression and `$` a value that is the same for all pixels. Each keeps to -1 to 1. There is no
// acos, which Mesa has right only to 1e-4; functions_test.cpp sweeps ours.
constexpr std::array<std::string_view, 27> kFloatForms{
    "(@ + @) * .5",
    "(@ - @) / 2.",
    "@ * @",
    "-(@)",
    "abs(@) - .25 * abs($)",
    "min(@, @)",
    "max(@, $)",
    "clamp(@ * 2., -1., 1.)",
    "mix(@, @, abs(@))",
    "smoothstep(-1.5, 2. + $, @)",
    "sin(@ * 2. + $)",
    "cos(($ - @) / (2. + $))",
    "((@ + $) * $ - $) / (4. + $)",
    "($ - (@ - $) / 3.) * .5",
    "@ / (2. + @)",
    "(@ + @) / sqrt(5. + @)",
    "inversesqrt(2. + @)",
    "exp(@ - 1.)",
    "log2(3. + @) - 1.",
    "pow(.6 + .4 * @, 1.5 + $ * .5)",
    "atan(@, 2. + @)",
    "length(vec2(@, @)) * .7",
    "normalize(vec3(@, @, 2)).x",
    "costly(@)",
    "costly(@) * smoothstep(0., 1., @)",
    "mix(@, costly(@) * @, clamp(@, 0., 1.))",
    "mix(costly(@), @, clamp(3. * $, 0., 1.))",
};

std::string float_expression(std::mt19937& random, int depth) {
  const auto pick = [&](const auto& choices) { return std::string(choices[random() % choices.size()]); };
  if (depth == 0) return pick(std::array{"v.x", "v.y", "v.z", "at.x", "at.y"});
  std::string text = "(";
  for (const char letter : pick(kFloatForms)) {
    text += letter == '@'   ? float_expression(random, depth - 1)
            : letter == '$' ? pick(std::array{".3", "(-.7)", "(iTime / 3.)", "sin(iTime)", "turn"})
                            : std::string(1, letter);
  }
  return text + ")";
}

}  // namespace

std::string make_float_program(unsigned seed) {
  std::mt19937 random(seed);
  std::string glsl =
      "float costly(float x) { for (int i = 0; i < iFrame; i++) x = sin(x + .1); return x; }\n"
      "void mainImage(out vec4 o, vec2 p) {\n  vec2 at = p / iResolution.xy * 2. - 1.;\n  vec3 v = at.xyx;\n";
  // One loop can be unrolled, and the other cannot.
  for (const std::string count : {"2", "iFrame"}) {
    glsl += "  for (int i = 0; i < " + count + "; i++) {\n    float turn = float(i) / 3.;\n";
    for (const std::string part : {"x", "y", "z"})
      glsl += "    v." + part + " = " + float_expression(random, 3) + ";\n";
    glsl += "    o.rgb += v;\n  }\n";
  }
  return glsl + "}\n";
}

}  // namespace fragplay::test
