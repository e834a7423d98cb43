#include "vulkan/pipeline_probe.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <limits>

#include "playback/clock.h"
#include "probe.frag.h"
#include "vulkan/vulkan_renderer.h"

namespace fragplay::vulkan {
namespace {

// Draws the probe on one pipeline.
class Probe {
 public:
  explicit Probe(Renderer& renderer)
      : renderer_(renderer),
        target_(renderer.create_texture({.layout = {.size = kMostArea}, .drawable = true})),
        program_(renderer.load_program({std::begin(kProbeFragment), std::end(kProbeFragment)}, TexelFormat::rgba8)) {
    static_cast<void>(seconds_for({1, 1}));  // some drivers compile at the first draw
  }

  [[nodiscard]] double seconds_for(Size area) {
    const Uniforms uniforms;
    const double start = steady_seconds();
    renderer_.draw({.program = program_.get(), .target = target_.get(), .area = area, .uniforms = &uniforms});
    renderer_.finish();
    return steady_seconds() - start;
  }

  static constexpr Size kMostArea{1024, 1024};

 private:
  Renderer& renderer_;
  std::unique_ptr<Texture> target_;
  std::unique_ptr<Program> program_;
};

bool has_clear_lead(Renderer& computing, Renderer& rasterising) {
  constexpr double kLongEnough = 0.004;  // seconds; far above the cost of a submission
  constexpr double kClearLead = 3;
  constexpr int kRounds = 4;

  Probe fragment(rasterising);
  Probe compute(computing);
  Size area{32, 32};
  while (area != Probe::kMostArea && std::min(fragment.seconds_for(area), fragment.seconds_for(area)) < kLongEnough) {
    area = {2 * area.width, 2 * area.height};
  }
  double best_fragment = std::numeric_limits<double>::infinity();
  double best_compute = best_fragment;
  for (int round = 0; round < kRounds; ++round) {
    best_fragment = std::min(best_fragment, fragment.seconds_for(area));
    best_compute = std::min(best_compute, compute.seconds_for(area));
  }
  return best_fragment > kClearLead * best_compute;
}

}  // namespace

bool compute_is_faster(const std::shared_ptr<Device>& device) {
  const std::unique_ptr<Renderer> compute = create_renderer(device, Pipeline::compute);
  const std::unique_ptr<Renderer> fragment = create_renderer(device, Pipeline::fragment);
  // This is the GPU's first work, and comes before anything else that watches over it.
  std::future<bool> answer = std::async(std::launch::async, [&] { return has_clear_lead(*compute, *fragment); });
  if (answer.wait_for(std::chrono::seconds(kStuckGpuSeconds)) == std::future_status::timeout) {
    compute->cancel();
    fragment->cancel();
  }
  try {
    return answer.get();
  } catch (const Cancelled&) {
    throw GpuFailure("the GPU is stuck in a small test picture");
  }
}

}  // namespace fragplay::vulkan
