#include "export/offscreen.h"

#include <algorithm>

#include "base/system/process.h"
#include "export/frame_writers.h"
#include "playback/host_memory.h"

namespace fragplay {
namespace {

// A frame in flight is held as a canvas, as texels on the host, and twice over by an encoder.
constexpr std::uint64_t kCopiesOfAFrame = 4;

int writer_threads(const FrameSink& sink, const TextureLayout& frame, int frames) {
  const std::uint64_t frames_that_fit = memory_budget() / (kCopiesOfAFrame * frame.byte_count());
  if (frames == 1 || frames_that_fit < 2) return 0;
  const int wanted = sink.takes_any_order() ? std::min(frames, system::usable_cores()) : 1;
  return static_cast<int>(std::min<std::uint64_t>(wanted, frames_that_fit - 1));
}

// One attempt at a shot, on one renderer.
class Attempt {
 public:
  Attempt(const std::shared_ptr<const Demo>& demo, const media::Decoders& decoders, Renderer& renderer,
          Watchdog& watchdog, const Shot& shot, int first_drawn)
      : renderer_(renderer),
        watchdog_(watchdog),
        shot_(shot),
        first_drawn_(first_drawn),
        playback_(demo, decoders, renderer, shot.size, shot.timeline.input(first_drawn).time.seconds, shot.canvas),
        camera_(shot.create_camera ? shot.create_camera(playback_, shot) : std::make_unique<Camera>(playback_, shot)) {
    playback_.observe_passes([this, show = demo->show](const Playback& drawing, int pass) {
      const std::string& name = drawing.demo().scene.passes[pass].name;
      watchdog_.note_pass(show ? "scene " + std::to_string(playback_.slot().clip + 1) + ": " + name : name);
    });
  }

  // Writes from `next_unwritten` on, which it keeps up to date.
  void run(int& next_unwritten, FrameSink& sink, const Progress& progress) {
    const int start = camera_->go_to(first_drawn_);
    const int first_written = next_unwritten;
    const TextureLayout layout = shot_.layout();
    const int threads = writer_threads(sink, layout, shot_.last - first_written + 1);
    const auto capture = camera_->create_capture(renderer_, FrameWriters::slot_count(threads));
    FrameWriters writers(threads, next_unwritten, [&](int slot, int number) {
      const Rows rows = capture->wait(slot);
      const Watchdog::Suspension suspension(watchdog_);
      sink.write({number, layout, rows});
    });

    int frame = start;
    const Progress within_frame = [&](double part) {
      if (progress) progress((frame - start + part) / (shot_.last - start + 1.0));
    };
    try {
      for (; frame <= shot_.last; ++frame) {
        camera_->advance(frame);
        if (frame >= first_written) {
          capture->draw(writers.free_slot(), within_frame);
          writers.hand_over();
        } else if (frame >= first_drawn_ || playback_.canvas_has_memory()) {
          capture->draw(std::nullopt, within_frame);
        }
        watchdog_.note_progress();
        within_frame(1);
        check_not_interrupted();
      }
      writers.finish();
    } catch (...) {
      renderer_.cancel();  // a writer may be waiting for it
      throw;
    }
  }

 private:
  Renderer& renderer_;
  Watchdog& watchdog_;
  const Shot& shot_;
  int first_drawn_;
  ShowPlayback playback_;
  std::unique_ptr<Camera> camera_;
};

}  // namespace

int Camera::go_to(int frame) {
  const int scenes_start = playback_.join(shot_.timeline, frame);
  return playback_.has_memory() ? scenes_start : frame;
}

std::unique_ptr<Capture> Camera::create_capture(Renderer& renderer, int slots) {
  return fragplay::create_capture(playback_, renderer, shot_.layout(), {}, slots);
}

void Camera::advance(int frame) { playback_.advance(shot_.timeline.input(frame)); }

void render_shot(const std::shared_ptr<const Demo>& demo, const media::Decoders& decoders, Backend& backend,
                 const Shot& shot, FrameSink& sink, const Progress& progress) {
  check_memory_holds(kCopiesOfAFrame * shot.layout().byte_count(), "the picture");
  int next_unwritten = shot.only_last ? shot.last : shot.first;
  supervise(backend, shot.timeout, [&](Renderer& renderer, Watchdog& watchdog) {
    if (next_unwritten > shot.last) return;
    Attempt(demo, decoders, renderer, watchdog, shot, shot.only_last ? shot.first : next_unwritten)
        .run(next_unwritten, sink, progress);
  });
  check_not_interrupted();
  sink.finish();
}

}  // namespace fragplay
