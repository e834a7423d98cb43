#include "cpu/passes/passes.h"

#include <map>

#include "compiler/compiler.h"
#include "cpu/executable.h"
#include "cpu/ir/print.h"
#include "cpu/ir/validate.h"
#include "cpu/passes/transforms.h"
#include "cpu/translate/translate.h"
#include "shading.h"
#include "support/regex.h"

namespace fragplay::cpu {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct PassEffect {
  IrProgram before, after;
};

Evaluate evaluator() { return machine_for(best_target()).evaluate; }

IrProgram translated(const std::string& body) {
  return translate(compiler::compile_image("void mainImage(out vec4 o, vec2 p) {" + body + "}"), evaluator());
}

// The listing after SSA construction with only these transforms.
std::string in_ssa_form(const std::string& body, const SsaBuilder::Transform& for_blocks,
                        const SsaBuilder::Transform& for_loops) {
  const IrProgram program = clean_up(build_ssa(translated(body), {evaluator(), 0, for_blocks, for_loops}));
  EXPECT_EQ(find_broken_rule(program), std::nullopt);
  return print(program);
}

// What the first run of a pass does to a shader with this body.
PassEffect effect_of(std::string_view pass, const std::string& body) {
  IrProgram last = translated(body);
  std::map<std::string_view, PassEffect> effects;
  static_cast<void>(optimise(IrProgram(last), evaluator(), 0, [&](std::string_view name, const IrProgram& result) {
    effects.emplace(name, PassEffect{std::exchange(last, result), result});
  }));
  return effects.at(pass);
}

TEST(Passes, SsaConstructionMakesValuesOfVariablesAndFollowsConstantBranches) {
  const std::string body = "float a[2]; a[1] = sin(p.x); bool b = true; if (b) o.r = a[1]; else o.r = cos(p.y);";
  EXPECT_THAT(print(translated(body)), AllOf(HasSubstr("store"), HasSubstr("cos")));
  EXPECT_THAT(in_ssa_form(body, {}, {}), AllOf(HasSubstr("sin"), Not(test::has_match("store|load|exit|cos"))));
}

TEST(Passes, UnrollingTakesOnlyLoopsThatAreShortAndKnown) {
  const auto loop_to = [](const std::string& end) {
    return "for (int i = 0; i < " + end + "; i++) o.r = sin(o.r + p.x);";
  };
  EXPECT_THAT(in_ssa_form(loop_to("2"), {}, {}), HasSubstr("loop"));
  EXPECT_THAT(in_ssa_form(loop_to("2"), {}, loop_unroller()),
              AllOf(test::has_match("sin.*sin"), Not(HasSubstr("loop"))));
  EXPECT_THAT(in_ssa_form(loop_to("100000"), {}, loop_unroller()), HasSubstr("loop"));
  EXPECT_THAT(in_ssa_form(loop_to("iFrame"), {}, loop_unroller()), HasSubstr("loop"));
}

TEST(Passes, IfConversionTakesOnlyCheapBranches) {
  const std::string cheap = "if (p.x > 1.) o.r = p.y * p.y; else o.r = p.x;";
  EXPECT_THAT(in_ssa_form(cheap, {}, {}), HasSubstr("exit"));
  EXPECT_THAT(in_ssa_form(cheap, convert_branches, {}), AllOf(HasSubstr("select"), Not(HasSubstr("exit"))));
  EXPECT_THAT(in_ssa_form("if (p.x > 1.) o.r = atan(p.x, log2(p.y));", convert_branches, {}), HasSubstr("exit"));
}

TEST(Passes, SimplifyMakesValuesOfVariablesUnrollsAndSelects) {
  const auto [before, after] = effect_of("simplify", "for (int i = 0; i < 3; i++) if (p.x > float(i)) o.r += p.y;");
  EXPECT_THAT(print(before), AllOf(HasSubstr("loop"), HasSubstr("store")));
  EXPECT_THAT(print(clean_up(after)),
              AllOf(Not(test::has_match("loop|store|load|exit")), test::has_match("(less 0|less 2)")));
}

TEST(Passes, SimplifyKeepsAnArrayThatIsWrittenAtRunTime) {
  const IrProgram after = effect_of("simplify", "float a[40]; a[int(p.x)] = p.y; o.r = a[1];").after;
  ASSERT_EQ(after.variables.size(), 1U);
  EXPECT_EQ(after.variables.front().slots, 40U);
}

TEST(Passes, CleanUpDropsWhatNoOutputNeeds) {
  const auto [before, after] = effect_of("clean_up", "o.r = sin(p.x); o.r = cos(p.y);");
  EXPECT_THAT(print(before), HasSubstr("sin"));
  EXPECT_THAT(print(after), AllOf(Not(HasSubstr("sin")), HasSubstr("cos")));
}

TEST(Passes, RelaxRoundingSparesAHash) {
  const std::string after =
      print(effect_of("relax_rounding", "o.rg = vec2(fract(sin(p.x) * 43758.5), cos(p.y));").after);
  EXPECT_THAT(after, AllOf(HasSubstr("= sin"), HasSubstr("= wave"), Not(HasSubstr("= cos"))));
}

TEST(Passes, PlaceValuesHoistsOutOfLoopsAndSinksIntoBranches) {
  const auto [before, after] = effect_of("place_values", R"(
      float costly = log2(p.y);
      for (int i = 0; i < iFrame; i++) o.r = o.r * o.r + exp2(p.x);
      if (p.x > 9.) o.g = atan(costly, p.x) + acos(costly);)");
  EXPECT_THAT(print(before), test::has_match("log2.*loop.*exp2"));
  EXPECT_THAT(print(after), test::has_match("exp2.*loop.*repeat.*exit.*log2"));
}

TEST(Passes, FuseJoinsPairsAndGivesAnExitItsComparison) {
  const auto [before, after] = effect_of("fuse", "while (o.r < p.x) o.r = o.r * p.y + p.x;");
  EXPECT_THAT(print(before), Not(test::has_match("fma|(if|unless) less")));
  EXPECT_THAT(print(after), test::has_match("(if|unless) less.*fma"));
}

TEST(Passes, FuseRoundsEveryProductThatAHashSeesOrThatIsPrecise) {
  const auto rounds_product = AllOf(HasSubstr("mul_add"), Not(HasSubstr("fma")));
  EXPECT_THAT(print(effect_of("fuse", "o.r = fract(sin(p.x * p.y + p.x) * 43758.5);").after), rounds_product);
  EXPECT_THAT(print(effect_of("fuse", "precise float x = p.x * p.y + p.x; o.r = x;").after), rounds_product);
}

TEST(Passes, SkipNeedlessWorkBranchesAroundWhatMeetsAZeroOrLosesASelect) {
  const auto with = [](const std::string& use) {
    return print(effect_of("skip_needless_work", R"(
        float shadow = p.y;
        for (int i = 0; i < iFrame; i++) shadow = atan(shadow, p.x);
        float light = smoothstep(3., 4., p.x);)" + use)
                     .after);
  };
  const auto skips = test::has_match("smooth.*exit.*loop");
  EXPECT_THAT(with("o.r = light * shadow;"), skips);
  EXPECT_THAT(with("o.rgb = mix(p.xyx, shadow * p.yxy, light);"), skips);
  EXPECT_THAT(with("o.r = light > .5 ? shadow : p.x;"), skips);
  EXPECT_THAT(with("o.rg = vec2(light * shadow, shadow);"), Not(skips));
  EXPECT_THAT(with("o.r = light * dFdx(shadow);"), Not(skips));
  EXPECT_THAT(print(effect_of("skip_needless_work", "o.r = smoothstep(3., 4., p.x) * sin(p.y);").after),
              Not(HasSubstr("exit")));
}

TEST(Passes, OrderForAccumulatorFinishesOneChainBeforeTheNext) {
  const auto [before, after] = effect_of("order_for_accumulator", "o.rg = log2(floor(p));");
  EXPECT_THAT(print(before), test::has_match("floor.*floor.*log2"));
  EXPECT_THAT(print(after), test::has_match("floor.*log2.*floor"));
}

TEST(Passes, DivergenceFindsALoopsCounterUniformDespiteADivergentBreak) {
  const IrProgram program =
      effect_of("fuse", "for (int i = 0; i < iFrame; i++) { if (o.r > p.x) break; o.r += p.y; }").before;
  const Divergence divergence(program);
  const auto diverges = [&](Op op) {
    const auto last = std::ranges::find(program.code.rbegin(), program.code.rend(), op, &Instr::op);
    return divergence.values.at(program.code.rend() - last - 1);
  };
  EXPECT_FALSE(diverges(Op::iadd));
  EXPECT_TRUE(diverges(Op::add));
}

TEST(Validator, NamesTheRuleAndTheInstruction) {
  const auto broken_by = [](const std::vector<Instr>& body) {
    IrProgram program{.code = {{}, Instr::constant(~0U)}, .prologue_size = 2, .label_count = 1};
    program.code.insert(program.code.end(), body.begin(), body.end());
    return find_broken_rule(program).value_or("none");
  };
  EXPECT_EQ(broken_by({{Op::begin}, {Op::loop}, {Op::pixel_x}, {Op::exit, {4}}, {Op::repeat}, {Op::end}}), "none");
  EXPECT_EQ(broken_by({{Op::neg, {3}}, {Op::pixel_x}}), "%2 (neg) uses a value before it is computed");
  EXPECT_THAT(broken_by({{Op::loop}, {Op::pixel_x}, {Op::repeat}, {Op::neg, {3}}}), HasSubstr("not left its loop"));
  EXPECT_THAT(broken_by({{Op::begin}, {Op::end}, {Op::exit}}), HasSubstr("a block that it is not in"));
  EXPECT_THAT(broken_by({{Op::begin}, {Op::loop}, {Op::end}}), HasSubstr("does not close"));
  EXPECT_THAT(broken_by({{Op::load}}), HasSubstr("names no variable"));
  EXPECT_EQ(broken_by({{Op::loop}}), "%2 is never closed");
}

}  // namespace
}  // namespace fragplay::cpu
