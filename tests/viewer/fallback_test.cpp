#include "viewer_run.h"

namespace fragplay::test {
namespace {

// The software driver, passed off as a real GPU that has this fault once some frames have been shown.
Words faulty_gpu(const std::string& fault) {
  return {std::string("LD_LIBRARY_PATH=") + FAULTY_GPU_FOLDER, "GPU_FAULT=" + fault, "GPU_FAULT_AFTER=20"};
}

class FailingGpu : public ViewerRun, public ::testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(Window, FailingGpu, ::testing::Values("lost", "memory", "pipeline", "stuck"),
                         [](const auto& instance) { return instance.param; });

TEST_P(FailingGpu, IsLeftForTheInterpreter) {
  start({files.write("live.glsl", plain_shader(kRed)), "--size", "640x480"}, faulty_gpu(GetParam()));
  ASSERT_TRUE(says("interpreter"));
  ASSERT_TRUE(shows(kRed));
  save("live.glsl", plain_shader(kGreen));
  ASSERT_TRUE(shows(kGreen));
  quit();
}

TEST_F(ViewerRun, ALostGpuThatTheUserDemandedEndsTheProgram) {
  const Words command{files.write("a.glsl", plain_shader(kRed)), "--size", "64x64", "--backend", "vulkan"};
  Words environment = faulty_gpu("lost");
  environment.push_back(desktop.variable());
  const Outcome outcome = run_fragplay(command, environment);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("--backend cpu"));
}

TEST_F(ViewerRun, ADriverThatNeverReturnsCannotKeepTheProgramAlive) {
  start({files.write("a.glsl", plain_shader(kRed))}, faulty_gpu("endless-compile"));
  quit();
}

}  // namespace
}  // namespace fragplay::test
