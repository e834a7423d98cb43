#include <gmock/gmock.h>

#include "support/process.h"
#include "support/scratch.h"

namespace fragplay::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(CommandLine, EachMistakeIsNamed) {
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"render", "a.glsl"}, "-o,--output is required"},
      {{"render", "-o", "a.png"}, "SOURCE is required"},
      {{"render", "a.glsl", "-o"}, "-o needs a value"},
      {{"render", "a.glsl", "b.glsl", "-o", "a.png"}, "'b.glsl' was not expected"},
      {{"render", "a.glsl", "-o", "a.png", "--output=b.png"}, "only once"},
      {{"bench", "a.glsl", "--frames", "1.5"}, "--frames takes a whole number"},
      {{"bench", "a.glsl", "--frames", "0"}, "--frames takes a number from 1 to 1000000000, not 0"},
      {{"bench", "a.glsl", "--time", "nan"}, "--time takes a number"},
      {{"bench", "a.glsl", "--backend", "gl"}, "takes auto|vulkan|cpu, not 'gl'"},
      {{"bench", "a.glsl", "--json=no"}, "--json takes no value"},
      {{"bench", "a.glsl", "--timeo", "5"}, "there is no option --timeo"},
      {{"bench", "a.glsl", "-x"}, "there is no option -x"},
      {{"yariv"}, "needs encode or decode"}};
  for (const auto& [arguments, cause] : mistakes) {
    const Outcome outcome = run_fragplay(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST(CommandLine, OptionsComeInAnyOrderAndForm) {
  const Scratch files;
  files.write("-a.glsl", "void mainImage(out vec4 o, vec2 p) { o.r = -iTime / 255.; }");
  const auto pixel_from = [&](const Words& arguments) {
    return run(fragplay_command(arguments), {"POSIXLY_CORRECT=1"}, files.path()).out;
  };
  const std::string expected("\7\0\0\xff", 4);
  EXPECT_EQ(pixel_from({"render", "./-a.glsl", "--time", "-7", "--size", "1x1", "-o", "-"}), expected);
  EXPECT_EQ(pixel_from({"render", "--time=-7", "--size=1x1", "-o-", "--", "-a.glsl"}), expected);
}

TEST(CommandLine, EachCommandHasItsHelp) {
  EXPECT_THAT(run_fragplay({"--help"}).out, AllOf(HasSubstr("render"), HasSubstr("--full-screen")));
  const Outcome outcome = run_fragplay({"yariv", "encode", "-h"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Usage: fragplay yariv encode [OPTIONS] IN OUT"), HasSubstr("--strip")));
  EXPECT_THAT(run_fragplay({"--version"}).out, testing::StartsWith("fragplay 0."));
}

}  // namespace
}  // namespace fragplay::test
