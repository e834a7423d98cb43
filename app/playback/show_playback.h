#pragma once

#include "playback/running_order.h"
#include "playback/scene_loader.h"

namespace fragplay {

// The transition of a fade that names none.
[[nodiscard]] std::shared_ptr<const Demo> plain_fade();

// Plays any demo. For a show, it states the rules: which scenes a frame has, the time and the frame number of each, and
// how they are mixed. Calls mean what Playback's do, but take the show's time.
//
// The scene that began last is the lead. It alone follows resize(), and has the parameters and buffers that a user
// sees.
class ShowPlayback {
 public:
  using PassObserver = std::function<void(const Playback& playback, int pass)>;

  // Loads what plays at `seconds`.
  ShowPlayback(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer, Size size,
               double seconds, CanvasKind canvas = {});
  ShowPlayback(const ShowPlayback&) = delete;
  ShowPlayback& operator=(const ShowPlayback&) = delete;
  ~ShowPlayback();

  // Changes the scenes to those of that time, as advance() would. True if another one leads now.
  bool go_to(double seconds);
  // For a film that is wanted from `frame` on: numbers the scenes' frames as a whole run would, and returns the frame
  // at which the oldest of them began.
  int join(const FixedTimeline& timeline, int frame);

  // Frame 0 starts each scene that shows afresh.
  void advance(const FrameInput& input, Redraw redraw = Redraw::all);
  // The scenes stay those of advance(), so that a cut is never blurred.
  void retime(const FrameInput& input);
  void draw_image(const View& view, Texture& canvas);
  [[nodiscard]] bool has_drawn(const FrameInput& input);

  void resize(Size size);
  // A scene plays on if the new show has one of its name in its place.
  void replace(std::shared_ptr<const Demo> demo);

  [[nodiscard]] Playback& lead() const { return *lead_->playback; }
  [[nodiscard]] const Slot& slot() const { return lead_->slot; }
  [[nodiscard]] bool is_show() const { return demo_->show != nullptr; }
  [[nodiscard]] Size size() const { return lead().size(); }
  [[nodiscard]] std::unique_ptr<Texture> create_canvas(Size size) const { return lead().create_canvas(size); }
  // Of any scene that shows. If so, no frame's draw_image() may be left out.
  [[nodiscard]] bool canvas_has_memory() const;
  [[nodiscard]] bool has_memory() const;

  void observe_passes(PassObserver observer) { observer_ = std::move(observer); }

 private:
  struct LiveScene : LoadedScene {
    Slot slot;
    std::optional<int> first_frame;   // the show's frame that was its frame 0, once that has been drawn
    std::unique_ptr<Texture> canvas;  // for when its picture cannot go straight to the caller's
  };

  [[nodiscard]] std::unique_ptr<LiveScene> open(SceneLoader& loader, const Slot& slot, Size size);
  void start(Playback& playback, Size size);
  // What it would be for `scene`.
  [[nodiscard]] FrameInput input_of(const LiveScene& scene, FrameInput input) const;
  [[nodiscard]] bool is_fading() const { return lead_->slot.progress(seconds_) < 1; }
  [[nodiscard]] Size whole_area(const View& view) const;
  [[nodiscard]] const Texture* draw_whole(LiveScene& scene, const View& view);
  // Draws the scenes into their own canvases, and readies what combines them.
  void prepare(Playback& mixer, const View& view);

  std::shared_ptr<const Demo> demo_;
  media::Decoders decoders_;
  Renderer& renderer_;
  CanvasKind canvas_kind_;
  PassObserver observer_;
  RunningOrder order_;
  std::unique_ptr<SceneLoader> loader_;
  std::unique_ptr<Playback> plain_mixer_;
  std::unique_ptr<LiveScene> lead_, beneath_;
  double seconds_ = 0;                // of the last go_to()
  FrameInput input_;                  // of the last advance() or retime()
  bool mixer_has_advanced_ = false;   // in this frame
  std::optional<View> prepared_for_;  // in this moment, with the whole picture's area
  bool drew_a_mix_ = false;
};

}  // namespace fragplay
