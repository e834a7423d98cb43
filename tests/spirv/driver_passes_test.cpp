// What a driver makes of an open case depends on the driver, so these look at what it is given.
#include <gmock/gmock.h>

#include "base/bytes.h"
#include "compiler/compiler.h"
#include "spirv/passes/adapt.h"
#include "spirv/passes/demote_discards.h"
#include "spirv/passes/guard.h"
#include "spirv/passes/terminate_discards.h"
#include "support/regex.h"
#include "tools.h"

namespace fragplay::spirv {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Spirv module_of(const std::string& body, const std::string& before = "", compiler::Goal goal = compiler::Goal::play) {
  return compiler::compile_image(before + "void mainImage(out vec4 o, vec2 p) {" + body + "}", {.goal = goal});
}

std::string listing_of_valid(const Spirv& module) {
  EXPECT_EQ(test::validity_of(module), "valid");
  return test::disassemble(module);
}

TEST(AdaptedModule, LeavesNoDriverTheChoiceOfWhetherANanLoses) {
  EXPECT_THAT(listing_of_valid(adapt(module_of("o.rgb = vec3(min(p.x, 2.), max(p.x, 3.), clamp(p.y, 4., 5.));"))),
              AllOf(HasSubstr(" NMin "), HasSubstr(" NMax "), HasSubstr(" NClamp "),
                    Not(test::has_match(" F(Min|Max|Clamp) "))));
}

TEST(GuardedModule, HasNoSignedRemainderAndOtherGuardsOnlyOnDemand) {
  const Spirv module = module_of(
      "o.xy = vec2(ivec2(p) % iFrame + iFrame % 3) / p + texelFetch(iChannel0, ivec2(p), 1).x;"
      "o += smoothstep(p.x, p.y, o);");
  ASSERT_THAT(listing_of_valid(module), HasSubstr("OpSMod"));
  EXPECT_THAT(listing_of_valid(guard(module, {})), Not(test::has_match("OpSMod|OpSRem|OpImageQuery|OpFOrdEqual")));
  EXPECT_THAT(listing_of_valid(guard(module, {.fetches = true, .divisions = true})),
              AllOf(HasSubstr("OpImageQueryLevels"), HasSubstr("OpFOrdEqual")));
}

TEST(DemotedModule, ADiscardedPixelRunsOnExceptInALoop) {
  for (const compiler::Goal goal : {compiler::Goal::play, compiler::Goal::pack}) {
    const auto demoted = [&](const std::string& body) {
      const std::string functions = "float cut(float x) { if (x > 3.) discard; return x; }";
      return listing_of_valid(demote_discards(module_of(body + "o.g = dFdx(o.r);", functions, goal)));
    };
    for (const char* body : {"if (p.x > 2.) discard;", "o.r = cut(p.x) + cut(p.y);",
                             "if (p.y > 1.) { o.r = p.x; if (p.x > 2.) { o.r += 1.; discard; } }",
                             "switch (iFrame) { case 1: discard; case 2: o.r = p.x; }"}) {
      EXPECT_THAT(demoted(body), AllOf(HasSubstr("OpDemoteToHelperInvocation"), Not(HasSubstr("OpKill")))) << body;
    }
    for (const char* body :
         {"for (;; o.r += p.x) if (o.r > 9.) discard;", "while (iTime > 0.) o.r = cut(o.r + p.x);"}) {
      EXPECT_THAT(demoted(body), Not(HasSubstr("Demote"))) << body;
    }
    // These need only stay valid.
    static_cast<void>(demoted("if (p.x > 2.) o.r = sin(p.y); else discard;"));
    static_cast<void>(demoted("if (p.x > 2.) discard; else return;"));
  }
}

TEST(TerminatedModule, LeavesNoDriverTheChoiceOfWhetherADiscardEndsALoop) {
  const Spirv module = module_of("if (p.y > 2.) discard; for (o.g = dFdx(p.x);; o.r += p.x) if (o.r > 9.) discard;");
  EXPECT_THAT(
      listing_of_valid(terminate_discards(demote_discards(module))),
      AllOf(HasSubstr("OpDemoteToHelperInvocation"), HasSubstr("OpTerminateInvocation"), Not(HasSubstr("OpKill"))));
}

}  // namespace
}  // namespace fragplay::spirv
