#include "../vulkan/faulty_gpu.h"
#include "viewer_run.h"

namespace fragplay::test {
namespace {

// Enough for some frames to be shown.
constexpr int kHealthySubmissions = 150;

using FaultyGpu = ViewerRun;

class FailingGpu : public ViewerRun, public ::testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(Window, FailingGpu, ::testing::Values("lost", "memory", "pipeline", "stuck"),
                         [](const auto& instance) { return instance.param; });

TEST_P(FailingGpu, IsLeftForTheInterpreter) {
  start({files.write("live.glsl", plain_shader(kRed)), "--size", "640x480", "--pipeline", "fragment"},
        faulty_gpu(GetParam(), kHealthySubmissions));
  ASSERT_TRUE(says("going on with the interpreter"));
  ASSERT_TRUE(desktop.find_window_number(2));
  ASSERT_TRUE(shows(kRed));
  save("live.glsl", plain_shader(kGreen));
  ASSERT_TRUE(shows(kGreen));
  quit();
}

TEST_F(FaultyGpu, AGpuThatCannotPresentGivesWayToTheNextInANewWindow) {
  start({files.write("a.glsl", plain_shader(kRed)), "--pipeline", "fragment"}, faulty_and_second_gpu("no-swapchain"));
  ASSERT_TRUE(says("cannot create a swapchain: the driver failed to start; going on with Second GPU"));
  ASSERT_TRUE(desktop.find_window_number(2));
  ASSERT_TRUE(shows(kRed));
  EXPECT_EQ(desktop.size(), (Size{320, 200}));
  quit();
  EXPECT_THAT(program->err(), ::testing::Not(::testing::HasSubstr("interpreter")));
}

TEST_F(FaultyGpu, AFrameIsOneSubmissionAndIsMadeWhileTheLastOneRuns) {
  files.write("one.glsl", "#iChannel0 \"self\"\n" + image_shader("c = texture(iChannel0, p) + 1.;"));
  files.write("two.glsl", "#iChannel0 \"file://one.glsl\"\n" + image_shader("c = texture(iChannel0, p) / 255.;"));
  files.write("a.glsl", "#iChannel0 \"file://two.glsl\"\n" + image_shader("c.r = texture(iChannel0, p).r;"));
  start({"a.glsl", "--pipeline", "fragment", "--scale", "1", "--max-fps", "200", "--debug"}, faulty_gpu("watched"));
  ASSERT_TRUE(shows(kRed));
  quit();
  const std::vector<Submission> all = submissions_in(files.read("gpu.log"));
  const auto overlaps = [](const Submission& one) { return one.draws == 3 && one.earlier_in_flight == 1; };
  EXPECT_GT(std::ranges::count_if(all, overlaps), 200);
}

TEST_F(FaultyGpu, AWeakGpuLowersTheResolutionUntilThePause) {
  start({files.write("a.glsl", image_shader("c.rg = dFdx(p.x) > 1.5 ? vec2(1, 0) : vec2(0, 1); c.a = iTime;")),
         "--pipeline", "fragment"},
        faulty_gpu("weak"));
  ASSERT_TRUE(shows(kRed));
  desktop.key("space");
  ASSERT_TRUE(shows(kGreen));
  quit();
  for (const Submission& one : submissions_in(files.read("gpu.log"))) EXPECT_LE(one.weak_milliseconds, 110);
}

TEST_F(FaultyGpu, AStillPictureIsDrawnOnce) {
  Words environment = faulty_gpu("watched");
  environment.push_back(desktop.variable());
  const std::string shader = files.write("a.glsl", image_shader("c.rg = p / iResolution.xy;"));
  environment.push_back("GPU_LOG=" + files.write("gpu.log", ""));
  const Words command = fragplay_command(
      {shader, "--size", "32x32", "--frames", "40", "--scale", "1", "--pipeline", "fragment", "--overlay", "never"});
  ASSERT_EQ(run(command, environment).status, 0);
  const std::vector<Submission> all = submissions_in(files.read("gpu.log"));
  EXPECT_THAT(all.size(), ::testing::AllOf(::testing::Gt(0U), ::testing::Lt(20U))) << "showing it takes a few more";
}

TEST_F(FaultyGpu, ALockedScreenIsNotTakenForAStuckShader) {
  start({files.write("live.glsl", plain_shader(kRed)), "--pipeline", "fragment", "--debug"}, faulty_gpu("locked", 100));
  ASSERT_TRUE(eventually([&] { return !files.read("gpu.log").empty(); }));
  save("live.glsl", plain_shader(kGreen));
  ASSERT_TRUE(shows(kGreen));
  quit();
  EXPECT_EQ(files.read("gpu.log"), "locked\n");
  EXPECT_EQ(program->err(), "");
}

TEST_F(FaultyGpu, ALostGpuThatTheUserDemandedEndsTheProgram) {
  const Words command{files.write("a.glsl", plain_shader(kRed)), "--size", "64x64", "--backend", "vulkan"};
  Words environment = faulty_gpu("lost", kHealthySubmissions);
  environment.push_back(desktop.variable());
  const Outcome outcome = run_fragplay(command, environment);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("--backend cpu"));
}

TEST_F(FaultyGpu, ADriverThatNeverReturnsCannotKeepTheProgramAlive) {
  start({files.write("a.glsl", plain_shader(kRed))}, faulty_gpu("endless-compile"));
  ASSERT_TRUE(eventually([&] { return files.read("gpu.log") == "compiling for ever\n"; }));
  quit();
}

TEST_F(FaultyGpu, ASaveReplacesAShaderThatTheDriverNeverFinishesCompiling) {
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
