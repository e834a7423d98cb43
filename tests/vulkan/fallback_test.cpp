#include <gmock/gmock.h>

#include "backend/backend.h"
#include "faulty_gpu.h"

namespace fragplay {
namespace {

using test::faulty_gpu;
using test::Outcome;
using test::Words;
using testing::HasSubstr;

TEST(Choice, TakesTheStrongestGpuAndSoftwareOnlyWhenAsked) {
  const vulkan::Gpu software{.type = VK_PHYSICAL_DEVICE_TYPE_CPU, .queue_family = 0};
  const vulkan::Gpu integrated{.type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, .queue_family = 0};
  const vulkan::Gpu discrete{.type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, .queue_family = 0};
  const vulkan::Gpu unusable{.type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU};
  BackendOptions options{.create_interpreter = [] { return nullptr; }};
  using testing::ElementsAre;
  EXPECT_THAT(rank_gpus(std::array{software, integrated, discrete, discrete}, options), ElementsAre(2, 3, 1));
  EXPECT_THAT(rank_gpus(std::array{unusable, software}, options), ElementsAre());
  options.kind = BackendKind::vulkan;
  EXPECT_THAT(rank_gpus(std::array{unusable, software}, options), ElementsAre(1));
  options.gpu = 0;
  EXPECT_THAT(rank_gpus(std::array{software, discrete}, options), ElementsAre(0));
  options.gpu = 2;
  EXPECT_THROW(static_cast<void>(rank_gpus(std::array{software, discrete}, options)), Error);
}

// Each frame counts one more than the last, through a filtered buffer of 1 MiB, so a frame that is lost, repeated or
// drawn from the wrong state shows.
class Fallback : public testing::Test {
 protected:
  static constexpr int kFrames = 10;
  static constexpr std::size_t kFrameBytes = 4 * 256 * 256;

  Outcome render(const Words& environment, const Words& options = {}) const {
    Words arguments{"render", scratch_.path(), "--size", "256x256", "--frames", std::to_string(kFrames), "-o", "-"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return test::run_fragplay(arguments, environment);
  }

  static void expect_all_frames(const Outcome& outcome, const std::string& message) {
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, message.empty() ? "" : "fragplay: " + message + "\n");
    ASSERT_EQ(outcome.out.size(), kFrames * kFrameBytes);
    for (int frame = 0; frame < kFrames; ++frame) EXPECT_EQ(outcome.out[frame * kFrameBytes], frame + 1);
  }

  void SetUp() override {
    scratch_.write("count.glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, vec2(.5)) + 1.; }");
    scratch_.write("show.glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, vec2(.5)) / 255.; }");
    scratch_.write("fragplay.toml", R"(
        [[pass]]
        buffer = "count"
        code = "count.glsl"
        channel0 = { buffer = "count", filter = "linear" }
        [[pass]]
        code = "show.glsl"
        channel0 = { buffer = "count" })");
  }

  const Words fragment_{"--pipeline", "fragment"};
  test::Scratch scratch_;
};

TEST_F(Fallback, AHealthyGpuIsUsedWithoutAWord) {
  expect_all_frames(render(faulty_gpu("none"), {"--debug"}), "");
  expect_all_frames(render(faulty_gpu("compute-pipeline"), {"--debug", "--pipeline", "compute"}), "");
}

TEST_F(Fallback, TheInterpreterNeverTouchesVulkan) {
  expect_all_frames(render(faulty_gpu("forbidden"), {"--backend", "cpu"}), "");
  EXPECT_NE(render(faulty_gpu("forbidden")).status, 0);
}

TEST_F(Fallback, WithNoLoaderOrNoDriver) {
  const Words no_driver{"VK_ICD_FILENAMES=/nonexistent", "VK_DRIVER_FILES=/nonexistent"};
  expect_all_frames(render(no_driver), "Vulkan cannot start: no driver is installed; using the interpreter");
  const Outcome insisting = render(no_driver, {"--backend", "vulkan"});
  EXPECT_EQ(insisting.status, 1);
  EXPECT_THAT(insisting.err, HasSubstr("--backend cpu"));

  scratch_.write("broken/libvulkan.so.1", "");
  scratch_.write("broken/libvulkan.so", "");
  expect_all_frames(render({"LD_LIBRARY_PATH=" + scratch_.path("broken")}),
                    "Vulkan cannot start: no loader is installed; using the interpreter");
}

TEST_F(Fallback, FromAGpuThatFailsPartWayOrAtOnce) {
  for (const auto& [fault, cause] : std::vector<std::pair<std::string, std::string>>{
           {"lost", "the GPU was lost"},
           {"memory", "the GPU is out of memory"},
           {"pipeline", "count: Vulkan cannot compile the shader"},
           {"no-float-filter", "cannot filter textures of 32-bit floats"}}) {
    SCOPED_TRACE(fault);
    Outcome outcome = render(faulty_gpu(fault), fragment_);
    EXPECT_THAT(std::exchange(outcome.err, ""), testing::MatchesRegex("[^\n]*" + cause + "[^\n]* the interpreter\n"));
    expect_all_frames(outcome, "");
  }
}

TEST_F(Fallback, TheNextGpuComesBeforeTheInterpreter) {
  for (const std::string backend : {"auto", "vulkan"}) {
    const Words options{"--pipeline", "fragment", "--backend", backend};
    expect_all_frames(render(test::faulty_and_second_gpu("unopenable"), options),
                      "Vulkan cannot open the GPU: the driver failed to start; going on with Second GPU");
    Outcome outcome = render(test::faulty_and_second_gpu("lost"), options);
    EXPECT_THAT(std::exchange(outcome.err, ""), testing::MatchesRegex("[^\n]*was lost; going on with Second GPU\n"));
    expect_all_frames(outcome, "");
  }
}

TEST_F(Fallback, AShaderThatHangsOneGpuIsNotGivenToTheNextGpu) {
  expect_all_frames(render(test::faulty_and_second_gpu("stuck"), {"--pipeline", "fragment", "--timeout", "1"}),
                    "the GPU has made no progress for 1 s; going on with the interpreter");
}

TEST_F(Fallback, FromAGpuOrADriverThatIsStuck) {
  for (const char* fault : {"stuck", "endless-compile"}) {
    expect_all_frames(render(faulty_gpu(fault), {"--pipeline", "fragment", "--timeout", "1"}),
                      "the GPU has made no progress for 1 s; going on with the interpreter");
  }
}

TEST_F(Fallback, FromAGpuThatIsStuckBeforeThePipelineIsChosen) {
  expect_all_frames(render(faulty_gpu("stuck", 0)), "the GPU is stuck in a small test picture; using the interpreter");
}

TEST_F(Fallback, NotWhenFloatsThatCannotBeFilteredAreOnlyFetched) {
  scratch_.write("count.glsl", "void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel0, ivec2(p), 0) + 1.; }");
  scratch_.write("show.glsl", "void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel0, ivec2(p), 0) / 255.; }");
  expect_all_frames(render(faulty_gpu("no-float-filter"), fragment_), "");
}

TEST_F(Fallback, NotWhenVulkanWasAskedFor) {
  const Outcome outcome = render(faulty_gpu("lost"), {"--backend", "vulkan", "--pipeline", "fragment"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("the GPU was lost"));
}

TEST(Devices, ListsTheChoicesAndMeasuresThePipelines) {
  const Outcome outcome = test::run_fragplay({"devices"}, faulty_gpu("slow-fragments"));
  EXPECT_THAT(outcome.out, HasSubstr("0  Faulty GPU (discrete)\n"));
  EXPECT_THAT(outcome.out, HasSubstr("auto picks: Vulkan (Faulty GPU, compute)\n"));
  EXPECT_THAT(test::run_fragplay({"devices"}, {"VK_ICD_FILENAMES=/nonexistent"}).out,
              testing::ContainsRegex("none .*SIMD targets.*auto picks: interpreter"));
}

}  // namespace
}  // namespace fragplay
