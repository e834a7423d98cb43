#include "backend/pipeline_probe.h"

#include <algorithm>
#include <limits>

#include "backend/backend.h"
#include "backend/watchdog.h"
#include "playback/clock.h"
#include "probe.frag.h"

namespace fragplay {
namespace {

// Draws the probe on one pipeline.
class Probe {
 public:
  Probe(Renderer& renderer, Watchdog& watchdog)
      : renderer_(renderer),
        watchdog_(watchdog),
        target_(renderer.create_texture({.layout = {.size = kMostArea}, .drawable = true})),
        program_(renderer.load_program({std::begin(kProbeFragment), std::end(kProbeFragment)}, TexelFormat::rgba8)) {
    static_cast<void>(seconds_for({1, 1}));  // some drivers compile at the first draw
  }

  [[nodiscard]] double seconds_for(Size area) {
    const Uniforms uniforms;
    watchdog_.note_pass("probe");
    const double start = steady_seconds();
    renderer_.draw({.program = program_.get(), .target = target_.get(), .area = area, .uniforms = &uniforms});
    renderer_.finish();
    return steady_seconds() - start;
  }

  static constexpr Size kMostArea{1024, 1024};

 private:
  Renderer& renderer_;
  Watchdog& watchdog_;
  std::unique_ptr<Texture> target_;
  std::unique_ptr<Program> program_;
};

bool has_clear_lead(Renderer& computing, Renderer& rasterising, Watchdog& watchdog) {
  constexpr double kLongEnough = 0.004;  // seconds; far above the cost of a submission
  constexpr double kClearLead = 3;
  constexpr int kRounds = 4;

  Probe fragment(rasterising, watchdog);
  Probe compute(computing, watchdog);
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

vulkan::Pipeline choose_pipeline(const std::shared_ptr<vulkan::Device>& device) {
  using vulkan::Pipeline;
  // A software driver has no graphics units to be short of, and is slow to compile the probe.
  if (device->gpu().is_software()) return Pipeline::fragment;
  const std::unique_ptr<Renderer> compute = create_renderer(device, Pipeline::compute);
  const std::unique_ptr<Renderer> fragment = create_renderer(device, Pipeline::fragment);
  Watchdog watchdog(*fragment, [&](const Stall& stall) {
    if (stall.seconds < kStuckGpuSeconds) return;
    compute->cancel();
    fragment->cancel();
  });
  watchdog.note_loading();
  try {
    return has_clear_lead(*compute, *fragment, watchdog) ? Pipeline::compute : Pipeline::fragment;
  } catch (const Cancelled&) {
    throw vulkan::GpuFailure("the GPU is stuck in a small test picture");
  }
}

}  // namespace fragplay
