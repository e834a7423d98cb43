#include "export/film_camera.h"

#include "export/pixel_means.h"
#include "playback/host_memory.h"
#include "playback/performance.h"

namespace fragplay {
namespace {

// Each slot is the mean of some pictures from another capture.
template <class Value>
class BlurredCapture final : public Capture {
 public:
  // `go_to_moment` moves the playback to each but the first.
  BlurredCapture(std::unique_ptr<Capture> sharp, const Shot& shot, int slots, int moments,
                 std::function<void(int)> go_to_moment)
      : sharp_(std::move(sharp)),
        layout_(shot.layout()),
        moments_(moments),
        go_to_moment_(std::move(go_to_moment)),
        sums_(layout_.size.area(), shot.canvas.keeps_alpha),
        pictures_(slots, Bytes(layout_.byte_count())) {}

  // Each moment is added while a GPU draws the next.
  void draw(std::optional<int> slot, const std::function<void(double)>& on_tile) override {
    if (slot) sums_.clear(layout_.size.area());
    for (int moment = 0; moment < moments_; ++moment) {
      if (moment > 0) go_to_moment_(moment);
      sharp_->draw(slot ? std::optional(moment % 2) : std::nullopt,
                   [&](double part) { on_tile((moment + part) / moments_); });
      if (slot && moment > 0) add((moment - 1) % 2);
      on_tile((moment + 1.0) / moments_);
      check_not_interrupted();
    }
    if (!slot) return;
    add((moments_ - 1) % 2);
    sums_.write_means(layout_.size.area(), 1, moments_, pictures_[*slot].data());
  }

  Rows wait(int slot) override { return {pictures_[slot].data(), row_bytes(layout_)}; }

 private:
  void add(int sharp_slot) {
    const Rows rows = sharp_->wait(sharp_slot);
    const auto width = static_cast<std::size_t>(layout_.size.width);
    for (int row = 0; row < layout_.size.height; ++row) sums_.add(row * width, rows[row], width);
  }

  std::unique_ptr<Capture> sharp_;
  TextureLayout layout_;
  int moments_;
  std::function<void(int)> go_to_moment_;
  PixelSums<Value> sums_;
  std::vector<Bytes> pictures_;
};

class FilmCamera final : public Camera {
 public:
  FilmCamera(ShowPlayback& playback, const Shot& shot, Exposure exposure)
      : Camera(playback, shot), exposure_(std::move(exposure)) {
    if (exposure_.take) performance_.emplace(*exposure_.take, shot.size);
  }

  int go_to(int frame) override {
    const int scenes_start = playback_.join(shot_.timeline, frame);
    const bool remembers = exposure_.accumulate ? playback_.canvas_has_memory() : playback_.has_memory();
    // Sliders that were moved earlier in a scene still count, and so do the mouse and the keys of any time before.
    const int start = remembers || performance_ ? scenes_start : frame;
    for (int earlier = 0; performance_ && earlier < start; ++earlier) {
      FrameInput input = shot_.timeline.input(earlier);
      performance_->play(input, nullptr);
    }
    return start;
  }

  std::unique_ptr<Capture> create_capture(Renderer& renderer, int slots) override {
    auto capture = shot_.canvas.format == TexelFormat::rgba8 ? capture_of<std::uint8_t>(renderer, slots)
                                                             : capture_of<float>(renderer, slots);
    capture_ = capture.get();
    return capture;
  }

  void advance(int frame) override {
    input_ = shot_.timeline.input(frame);
    if (performance_) performance_->play(input_, &playback_);
    if (!exposure_.accumulate) return playback_.advance(input_);
    for (int step = 0; step < *exposure_.accumulate; ++step) {
      if (step > 0 && playback_.canvas_has_memory()) capture_->draw(std::nullopt, [](double) {});
      input_.time.frame = step;
      playback_.advance(input_);
      check_not_interrupted();
    }
  }

 private:
  template <class Value>
  std::unique_ptr<Capture> capture_of(Renderer& renderer, int slots) {
    const int side = exposure_.supersample;
    Sampling sampling{side, exposure_.draft};
    sampling.average = [side, sums = PixelSums<Value>(side * shot_.size.width, shot_.canvas.keeps_alpha)](
                           Rows samples, int width, std::uint8_t* pixels) mutable {
      sums.clear(side * width);
      for (int row = 0; row < side; ++row) sums.add(0, samples[row], side * width);
      sums.write_means(width, side, side * side, pixels);
    };
    const bool blurs = exposure_.moments > 1;
    auto sharp = fragplay::create_capture(playback_, renderer, shot_.layout(), sampling, blurs ? 2 : slots);
    if (!blurs) return sharp;
    check_memory_holds(sizeof(Vec4) * shot_.size.area() + (slots + 4) * shot_.layout().byte_count(), "motion blur");
    return std::make_unique<BlurredCapture<Value>>(std::move(sharp), shot_, slots, exposure_.moments,
                                                   [this](int moment) { go_to_moment(moment); });
  }

  void go_to_moment(int moment) {
    FrameInput input = input_;
    input.time.seconds += input.time.delta * exposure_.shutter * moment / exposure_.moments;
    playback_.retime(input);
  }

  Exposure exposure_;
  std::optional<Performance> performance_;
  FrameInput input_;
  Capture* capture_ = nullptr;
};

}  // namespace

std::unique_ptr<Camera> create_film_camera(ShowPlayback& playback, const Shot& shot, Exposure exposure) {
  return std::make_unique<FilmCamera>(playback, shot, std::move(exposure));
}

}  // namespace fragplay
