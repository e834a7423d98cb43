#include "vulkan/pipeline_probe.h"

#include <algorithm>
#include <limits>

#include "playback/clock.h"
#include "probe.frag.h"
#include "vulkan/vulkan_renderer.h"

namespace fragplay::vulkan {
namespace {

// Draws the probe on one pipeline.
class Probe {
 public:
  Probe(const std::shared_ptr<Device>& device, Pipeline pipeline)
      : renderer_(create_renderer(device, pipeline)),
        target_(renderer_->create_texture({.layout = {.size = kMostArea}, .drawable = true})),
        program_(renderer_->load_program({std::begin(kProbeFragment), std::end(kProbeFragment)}, TexelFormat::rgba8)) {
    static_cast<void>(seconds_for({1, 1}));  // some drivers compile at the first draw
  }

  [[nodiscard]] double seconds_for(Size area) {
    const Uniforms uniforms;
    const double start = steady_seconds();
    renderer_->draw({.program = program_.get(), .target = target_.get(), .area = area, .uniforms = &uniforms});
    renderer_->finish();
    return steady_seconds() - start;
  }

  static constexpr Size kMostArea{1024, 1024};

 private:
  std::unique_ptr<Renderer> renderer_;
  std::unique_ptr<Texture> target_;
  std::unique_ptr<Program> program_;
};

}  // namespace

bool compute_is_faster(const std::shared_ptr<Device>& device) {
  constexpr double kLongEnough = 0.004;  // seconds; far above the cost of a submission
  constexpr double kClearLead = 3;
  constexpr int kRounds = 4;

  Probe fragment(device, Pipeline::fragment);
  Probe compute(device, Pipeline::compute);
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

}  // namespace fragplay::vulkan
