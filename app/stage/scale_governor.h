#pragma once

#include <cstdint>

#include "base/size.h"

namespace fragplay {

// `size` with each side times `scale`, and never empty.
[[nodiscard]] Size scaled(Size size, double scale);
// A size that nearly any shader draws in a blink, to learn what it costs. No canvas is made smaller.
[[nodiscard]] Size trial_size(Size window);

// How an Image pass is drawn.
struct Shading {
  Size area;
  double share = 1;  // see Draw

  bool operator==(const Shading&) const = default;
};
// A draft of a canvas that should take as long as a whole picture of the size `affordable`.
[[nodiscard]] Shading draft_of(Size canvas, Size affordable);

// What the user wants most, of a demo whose buffers cannot change their size without a restart.
enum class Preference : std::uint8_t { speed, balance, quality };

// What a frame took, in seconds.
struct FrameCost {
  double buffers = 0;         // the passes whose size follows the canvas's
  double steady_buffers = 0;  // those of them that are seldom drawn, which `buffers` leaves out
  double image = 0;
  double other = 0;
};

// Chooses how coarsely a window draws, so that frames come at least 30 times a second.
class ScaleGovernor {
 public:
  static constexpr double kTargetRate = 30;

  // A lower `rate` leaves more time for each frame.
  explicit ScaleGovernor(double rate = kTargetRate, Preference preference = Preference::speed);

  // The scale of the canvas itself, and so of its buffers, for a window; from a frame of a `trial` canvas drawn in
  // full. `image_adapts` says that scale() will apply on top of it.
  [[nodiscard]] double canvas_scale(Size window, Size trial, const FrameCost& cost, bool image_adapts) const;

  // Learns from a frame whose Image pass was meant to cost as much as `area` texels.
  void record(Size area, const FrameCost& cost, bool was_draft = false);
  // Not at first, when it learns what a plain frame costs, nor for a shader that is cheaper than interpolation.
  [[nodiscard]] bool drafts_pay() const;
  [[nodiscard]] bool has_record() const { return seconds_per_texel_ > 0; }
  // The scale for the next Image pass. It stands while it is about right, since each change shows as a shimmer.
  [[nodiscard]] double scale(Size canvas, bool for_draft = false);

 private:
  double budget_;
  double seconds_per_texel_ = 0;
  double other_seconds_ = 0;
  double last_seconds_per_texel_ = 0;
  double last_other_seconds_ = 0;
  double scale_ = 1;
  int plain_frames_ = 0;
  double plain_seconds_per_texel_ = 0;
  double too_cheap_for_drafts_ = 0;  // in seconds a texel
};

}  // namespace fragplay
