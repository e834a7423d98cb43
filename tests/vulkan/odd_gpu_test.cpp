#include <gmock/gmock.h>

#include "faulty_gpu.h"

namespace fragplay {
namespace {

// A GPU that is weak, or lacks something, and must still draw what the interpreter does.
class OddGpu : public testing::Test {
 protected:
  void expect_the_interpreters_picture(const std::string& fault, const std::string& pipeline, const std::string& glsl) {
    SCOPED_TRACE(fault + ", " + pipeline);
    const auto render = [&](test::Words arguments, const test::Words& environment) {
      arguments.insert(arguments.begin(), {"render", files_.write("a.glsl", glsl), "--size", "250x100", "-o", "-"});
      const test::Outcome outcome = test::run_fragplay(arguments, environment);
      EXPECT_EQ(outcome.err, "");
      EXPECT_EQ(outcome.out.size(), 4 * 250 * 100);
      return outcome.out;
    };
    test::Words environment = test::faulty_gpu(fault);
    environment.push_back("GPU_LOG=" + files_.write("gpu.log", ""));
    EXPECT_TRUE(render({"--backend", "vulkan", "--pipeline", pipeline, "--debug"}, environment) ==
                render({"--backend", "cpu"}, {}));
  }

  test::Scratch files_;
};

TEST_F(OddGpu, AWeakOneGetsShortSubmissionsFromTheFirstOn) {
  for (const char* fault : {"weak", "weak-and-clockless"}) {
    for (const char* pipeline : {"fragment", "compute"}) {
      expect_the_interpreters_picture(fault, pipeline,
                                      "void mainImage(out vec4 o, vec2 p) { o.rg = floor(p) / 255.; }");
      const std::vector<test::Submission> submissions = test::submissions_in(files_.read("gpu.log"));
      ASSERT_GE(submissions.size(), 5U);  // The whole picture takes it 500 ms.
      EXPECT_LE(submissions.front().weak_milliseconds, 10);
      for (const test::Submission& one : submissions) EXPECT_LE(one.weak_milliseconds, 100);
    }
  }
}

TEST_F(OddGpu, APortabilityDriverIsAskedForAndUsed) {
  expect_the_interpreters_picture("portability", "fragment",
                                  "void mainImage(out vec4 o, vec2 p) { o.rg = floor(p) / 255.; }");
}

TEST_F(OddGpu, OneWithoutRobustImageAccessStillFetchesZeroOutsideATexture) {
  files_.write("grey.glsl", "void mainImage(out vec4 o, vec2 p) { o = vec4(.2, .4, .6, 1); }");
  for (const char* pipeline : {"fragment", "compute"}) {
    expect_the_interpreters_picture("no-robustness", pipeline, R"(
        #iChannel0 "file://grey.glsl"
        void mainImage(out vec4 o, vec2 p) {
          ivec2 at = ivec2(p) * 3 - 60;
          o.r = texelFetch(iChannel0, at, 0).r + texelFetch(iChannel0, ivec2(1e9 + p), 0).r;
          o.g = texelFetchOffset(iChannel0, at, 0, ivec2(-7, 5)).g;
          o.b = texelFetch(iChannel0, ivec2(0), p.x < 100. ? 0 : p.x < 200. ? -1 : 40).b;
        })");
  }
}

}  // namespace
}  // namespace fragplay
