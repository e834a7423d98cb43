#include "stage/scale_governor.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fragplay {
namespace {

constexpr double kDrawingShare = 0.9;  // of a frame's time; the rest is slack
constexpr double kCanvasStep = 0.025;
constexpr double kImageStep = 0.005;
constexpr double kFramesForASteadyBuffer = 16;  // that the user may have to wait, after a key or a slider
constexpr int kPlainFramesAtFirst = 4;
constexpr double kWorthOfADraft = 4;  // it looks about as good as this many times the pixels
constexpr Size kLeastImage{128, 72};
constexpr Size kLeastDraft{80, 45};
constexpr Size kLeastCanvas{224, 126};

// The scale at which `size` has as many pixels as `least`, or 1 if it has fewer.
double scale_down_to(Size size, Size least) {
  return std::min(std::sqrt(static_cast<double>(least.area()) / static_cast<double>(size.area())), 1.0);
}

double round_scale(double scale, double step, double least) {
  return scale >= 1 ? 1 : std::max(std::floor(scale / step) * step, least);
}

double least_rate(Preference preference) {
  constexpr double kRates[] = {ScaleGovernor::kTargetRate, 8, 1e-6};
  return kRates[std::to_underlying(preference)];
}

// A cost counts as risen only when two frames in a row say so: one alone may have lost its core to another program.
void follow(double& estimate, double& last, double sample) {
  const double before = std::exchange(last, sample);
  const double confirmed = std::min(before, sample);
  const bool far_off = confirmed > 2 * estimate || std::max(before, sample) < estimate / 2;
  estimate = before == 0 || far_off ? sample : estimate + 0.2 * (std::min(sample, 1.5 * estimate) - estimate);
}

}  // namespace

Size scaled(Size size, double scale) {
  const auto side = [&](int pixels) { return std::max(static_cast<int>(std::lround(pixels * scale)), 1); };
  return {side(size.width), side(size.height)};
}

Size trial_size(Size window) { return scaled(window, scale_down_to(window, kLeastCanvas)); }

// Interpolation takes its time too, so a thin draft is made smaller, and stretched. That is in few steps, as each
// shows.
Shading draft_of(Size canvas, Size affordable) {
  constexpr double kWidestSpread = 5;
  constexpr double kSteps = 4;
  const double scale = std::sqrt(static_cast<double>(affordable.area()) / static_cast<double>(canvas.area()));
  const Size area = scaled(canvas, std::min(std::ceil(kWidestSpread * scale * kSteps) / kSteps, 1.0));
  return {area, std::min(static_cast<double>(affordable.area()) / static_cast<double>(area.area()), 1.0)};
}

ScaleGovernor::ScaleGovernor(double rate, Preference preference)
    : budget_(kDrawingShare / std::min(rate, least_rate(preference))) {}

double ScaleGovernor::canvas_scale(Size window, Size trial, const FrameCost& cost, bool image_adapts) const {
  // Where it can, the Image pass gives way first, down to half of each side.
  const double seconds =
      (cost.buffers + cost.steady_buffers / kFramesForASteadyBuffer + cost.image * (image_adapts ? 0.25 : 1)) *
      static_cast<double>(window.area()) / static_cast<double>(trial.area());
  const double scale = std::sqrt(kDrawingShare * budget_ / std::max(seconds, 1e-9));
  return round_scale(scale, kCanvasStep, scale_down_to(window, kLeastCanvas));
}

void ScaleGovernor::record(Size area, const FrameCost& cost, bool was_draft) {
  follow(seconds_per_texel_, last_seconds_per_texel_, std::max(cost.image, 1e-6) / static_cast<double>(area.area()));
  follow(other_seconds_, last_other_seconds_, cost.buffers + cost.other);
  if (!was_draft) {
    plain_frames_ = std::min(plain_frames_ + 1, kPlainFramesAtFirst);
    plain_seconds_per_texel_ = seconds_per_texel_;
  } else if (seconds_per_texel_ > kWorthOfADraft * plain_seconds_per_texel_) {
    // Or else the shader has grown heavier, which the next plain frames will show.
    too_cheap_for_drafts_ = 2 * plain_seconds_per_texel_;
    plain_frames_ = 0;
  }
}

bool ScaleGovernor::drafts_pay() const {
  return plain_frames_ == kPlainFramesAtFirst && plain_seconds_per_texel_ > too_cheap_for_drafts_;
}

double ScaleGovernor::scale(Size canvas, bool for_draft) {
  // Where the other passes take all the time, a coarser image would gain next to nothing.
  const double seconds = std::max(budget_ - other_seconds_, 0.25 * other_seconds_);
  const double ideal = std::sqrt(seconds / (seconds_per_texel_ * static_cast<double>(canvas.area())));
  if (ideal < 0.97 * scale_ || ideal > std::min(1.05 * scale_ + kImageStep, 1.05)) {
    scale_ = round_scale(ideal, kImageStep, scale_down_to(canvas, for_draft ? kLeastDraft : kLeastImage));
  }
  return scale_;
}

}  // namespace fragplay
