#pragma once

#include <functional>
#include <memory>

#include "backend/supervise.h"
#include "export/capture.h"
#include "export/frame_sink.h"
#include "media/decoders.h"
#include "playback/frame_input.h"

namespace fragplay {

struct Shot;

// Takes the frames of one attempt at a shot. This one does so plainly, and is all that a standalone player has.
class Camera {
 public:
  Camera(ShowPlayback& playback, const Shot& shot) : playback_(playback), shot_(shot) {}
  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;
  virtual ~Camera() = default;

  // Returns the frame to begin at, so that `frame` comes out as in a whole run.
  [[nodiscard]] virtual int go_to(int frame);
  [[nodiscard]] virtual std::unique_ptr<Capture> create_capture(Renderer& renderer, int slots);
  // All of a frame that comes before Capture::draw().
  virtual void advance(int frame);

 protected:
  ShowPlayback& playback_;
  const Shot& shot_;
};

// Which frames to render, and how.
struct Shot {
  Size size;
  FixedTimeline timeline;
  // Frames before `first` are replayed only as far as the later ones depend on them.
  int first = 0;
  int last = 0;
  bool only_last = false;  // the others are drawn, but do not go to the sink
  CanvasKind canvas;       // rgba8 or rgba32f
  double timeout = kUsualTimeout;
  std::function<std::unique_ptr<Camera>(ShowPlayback&, const Shot&)> create_camera;  // empty for the plain one

  [[nodiscard]] TextureLayout layout() const { return {.format = canvas.format, .size = size}; }
};

// Told how much of some work is done, from 0 to 1.
using Progress = std::function<void(double)>;

// Draws a shot into `sink`, and finishes it. Drawing, read-back and writing overlap. If the GPU fails under `auto`,
// the next choice goes on from the first frame not yet written. `progress` may be empty. Throws Error.
void render_shot(const std::shared_ptr<const Demo>& demo, const media::Decoders& decoders, Backend& backend,
                 const Shot& shot, FrameSink& sink, const Progress& progress = {});

}  // namespace fragplay
