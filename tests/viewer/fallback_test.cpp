#include "../vulkan/faulty_gpu.h"
#include "viewer_run.h"

namespace fragplay::test {
namespace {

// Enough for some frames to be shown.
constexpr int kHealthySubmissions = 20;

class FailingGpu : public ViewerRun, public ::testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(Window, FailingGpu, ::testing::Values("lost", "memory", "pipeline", "stuck"),
                         [](const auto& instance) { return instance.param; });

TEST_P(FailingGpu, IsLeftForTheInterpreter) {
  start({files.write("live.glsl", plain_shader(kRed)), "--size", "640x480", "--pipeline", "fragment"},
        faulty_gpu(GetParam(), kHealthySubmissions));
  ASSERT_TRUE(says("going on with the interpreter"));
  ASSERT_TRUE(shows(kRed));
  save("live.glsl", plain_shader(kGreen));
  ASSERT_TRUE(shows(kGreen));
  quit();
}

TEST_F(ViewerRun, ALostGpuThatTheUserDemandedEndsTheProgram) {
  const Words command{files.write("a.glsl", plain_shader(kRed)), "--size", "64x64", "--backend", "vulkan"};
  Words environment = faulty_gpu("lost", kHealthySubmissions);
  environment.push_back(desktop.variable());
  const Outcome outcome = run_fragplay(command, environment);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("--backend cpu"));
}

TEST_F(ViewerRun, ADriverThatNeverReturnsCannotKeepTheProgramAlive) {
  start({files.write("a.glsl", plain_shader(kRed))}, faulty_gpu("endless-compile"));
  ASSERT_TRUE(eventually([&] { return files.read("gpu.log") == "compiling for ever\n"; }));
  quit();
}

TEST_F(ViewerRun, ASaveReplacesAShaderThatTheDriverNeverFinishesCompiling) {
  start({files.write("live.glsl", plain_shader(kRed)), "--pipeline", "fragment"}, faulty_gpu("one-endless-compile", 0));
  ASSERT_TRUE(shows(kRed));
  save("live.glsl", plain_shader(kGreen));
  ASSERT_TRUE(eventually([&] { return files.read("gpu.log") == "compiling for ever\n"; }));
  save("live.glsl", plain_shader(kBlue));
  ASSERT_TRUE(shows(kBlue));
  quit();
  EXPECT_THAT(program->err(), ::testing::Not(::testing::HasSubstr("interpreter")));
}

class OddSurface : public ViewerRun, public ::testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(Window, OddSurface,
                         ::testing::Values("surface-lost", "out-of-date", "suboptimal", "srgb-only", "sizeless"),
                         [](const auto& instance) { return instance.param.substr(0, instance.param.find('-')); });

TEST_P(OddSurface, ShowsTheShadersBytesWithoutLeavingTheGpu) {
  const std::string shader = image_shader("c.rgb = vec3(200, 100, min(iFrame, 30)) / 255.;");
  start({files.write("a.glsl", shader), "--backend", "vulkan", "--pipeline", "fragment", "--debug"},
        faulty_gpu(GetParam()));
  ASSERT_TRUE(shows(319, 199, {200, 100, 30}));
  quit();
  EXPECT_LE(std::ranges::count(files.read("gpu.log"), '\n'), 1) << "it has made swapchains that were no better";
}

}  // namespace
}  // namespace fragplay::test
