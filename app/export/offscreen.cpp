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
class Take {
 public:
  Take(const std::shared_ptr<const Demo>& demo, const media::Decoders& decoders, Renderer& renderer, Watchdog& watchdog,
       const Shot& shot)
      : renderer_(renderer),
        watchdog_(watchdog),
        shot_(shot),
        playback_(demo, decoders, renderer, shot.size, shot.format) {
    playback_.observe_passes(
        [&watchdog, &scene = demo->scene](int pass) { watchdog.note_pass(scene.passes[pass].name); });
  }

  // Draws from `first_drawn` on, and writes from `next_unwritten` on, which it keeps up to date.
  void run(int first_drawn, int& next_unwritten, FrameSink& sink, const Progress& progress) {
    const int first_written = next_unwritten;
    const TextureLayout layout{.format = shot_.format, .size = shot_.size};
    const int threads = writer_threads(sink, layout, shot_.last - first_written + 1);
    const auto capture =
        create_capture(playback_, renderer_, layout, shot_.sampling, FrameWriters::slot_count(threads));
    FrameWriters writers(threads, next_unwritten, [&](int slot, int number) {
      const Rows rows = capture->wait(slot);
      const Watchdog::Suspension suspension(watchdog_);
      sink.write({number, layout, rows});
    });

    const int start = playback_.has_memory() ? 0 : first_drawn;
    int frame = start;
    const Progress within_frame = [&](double part) {
      if (progress) progress((frame - start + part) / (shot_.last - start + 1.0));
    };
    try {
      for (; frame <= shot_.last; ++frame) {
        playback_.advance(shot_.timeline.input(frame));
        if (frame >= first_written) {
          capture->draw(writers.free_slot(), within_frame);
          writers.hand_over();
        } else if (frame >= first_drawn || playback_.canvas_has_memory()) {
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
  Playback playback_;
};

}  // namespace

void render_shot(const std::shared_ptr<const Demo>& demo, const media::Decoders& decoders, Backend& backend,
                 const Shot& shot, FrameSink& sink, const Progress& progress) {
  check_memory_holds(kCopiesOfAFrame * TextureLayout{.format = shot.format, .size = shot.size}.byte_count(),
                     "the picture");
  int next_unwritten = shot.only_last ? shot.last : shot.first;
  supervise(backend, shot.timeout, [&](Renderer& renderer, Watchdog& watchdog) {
    if (next_unwritten > shot.last) return;
    Take(demo, decoders, renderer, watchdog, shot)
        .run(shot.only_last ? shot.first : next_unwritten, next_unwritten, sink, progress);
  });
  check_not_interrupted();
  sink.finish();
}

}  // namespace fragplay
