#pragma once

#include <functional>
#include <memory>

#include "backend/supervise.h"
#include "export/capture.h"
#include "export/frame_sink.h"
#include "media/decoders.h"
#include "playback/frame_input.h"

namespace fragplay {

// Which frames to render, and how.
struct Shot {
  Size size;
  FixedTimeline timeline;
  // Frames before `first` are replayed only as far as the later ones depend on them.
  int first = 0;
  int last = 0;
  bool only_last = false;  // the others are drawn, but do not go to the sink
  Sampling sampling;
  TexelFormat format = TexelFormat::rgba8;  // or rgba32f
  double timeout = kUsualTimeout;
};

// Told how much of some work is done, from 0 to 1.
using Progress = std::function<void(double)>;

// Draws a shot into `sink`, and finishes it. Drawing, read-back and writing overlap. If the GPU fails under `auto`,
// the next choice goes on from the first frame not yet written. `progress` may be empty. Throws Error.
void render_shot(const std::shared_ptr<const Demo>& demo, const media::Decoders& decoders, Backend& backend,
                 const Shot& shot, FrameSink& sink, const Progress& progress = {});

}  // namespace fragplay
