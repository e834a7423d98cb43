#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "playback/show_playback.h"
#include "playback/transport.h"
#include "stage/scale_governor.h"

namespace fragplay {

// Looks at each finished frame, on the renderer's thread.
class Inspector {
 public:
  Inspector() = default;
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  virtual ~Inspector() = default;

  // Returns an rgba8 texture of its own to show in place of `frame`, or null. `share` is below 1 for a draft.
  [[nodiscard]] virtual const Texture* inspect(const Playback& playback, const Texture& frame, double share) = 0;
};
using InspectorFactory = std::function<std::unique_ptr<Inspector>(Renderer&)>;

// Draws a demo for a window or a web page, on one renderer and from one thread, and decides at which size.
class Stage {
 public:
  // Its owner.
  class Host {
   public:
    // A GPU works behind the calls, so there this may get the names of several passes as one.
    virtual void note_pass(std::string_view name) = 0;
    virtual void note_idle() = 0;
    // An rgba8 texture to show, or null for black.
    virtual void take_frame(const Texture* frame) = 0;

   protected:
    ~Host() = default;
  };

  struct Setup {
    const media::Decoders& decoders;
    Transport& transport;
    std::optional<double> scale;  // of the window's sides; else adaptive
    std::optional<double> max_fps;
    bool on_gpu = false;
    InspectorFactory create_inspector;  // may be empty
  };

  Stage(Renderer& renderer, Host& host, Setup setup);

  // From frame 0, with the time that the transport has. If either throws, the demo before plays on.
  void load(std::shared_ptr<const Demo> demo, Size window);
  // Keeps the buffers and the frame number.
  void replace(std::shared_ptr<const Demo> demo);
  void unload();
  // The next frame is frame 0, and the size of the buffers is chosen anew for it.
  void rewind(Preference preference);
  // Null without a demo.
  [[nodiscard]] ShowPlayback* playback() { return playback_.get(); }

  // Each of these ends by giving the host a frame, unless that is unchanged(). They need a demo, and may throw
  // Cancelled.
  FrameTime draw_frame(Size window);
  // The last frame again, with every pixel shaded: at the window's size, unless the buffers have state to lose.
  void sharpen();
  // The last frame again, for an inspector that has changed its mind.
  void reinspect();

  // Whether the GPU may still be drawing the last frame, and the wait for that, which may throw Cancelled.
  [[nodiscard]] bool in_flight() const { return in_flight_; }
  void settle();

  // The size of the last frame's Image pass; empty before the first.
  [[nodiscard]] Size area() const { return frame_ ? frame_->spec().layout.size : Size{}; }
  // Below 1 if that was a draft.
  [[nodiscard]] double share() const { return share_; }
  // Whether the last frame was the same as the one before, and so was not drawn.
  [[nodiscard]] bool unchanged() const { return unchanged_; }
  // Whether it will stay so until the user does something.
  [[nodiscard]] bool still() const {
    return unchanged_ && !playback_->is_show() && !playback_->lead().animation().has_lulls;
  }
  // Whether another Preference would give another size.
  [[nodiscard]] bool preference_matters() const;
  // Whether sharpen() would improve on the adaptive scale.
  [[nodiscard]] bool coarse() const;
  // What is shown, finished and at full size. It needs a frame.
  [[nodiscard]] const Texture& screenshot();

 private:
  [[nodiscard]] bool is_adaptive() const { return !setup_.scale; }
  // Whether frames leave state in textures of the canvas's size, which resampling would ruin.
  [[nodiscard]] bool canvas_holds_state() const;
  void forget_frames();
  // At a cut, there is time only for the least of trials.
  void choose_canvas_scale(Size window, bool at_cut);
  // True at a cut.
  bool follow_scenes(double seconds);
  [[nodiscard]] double sharpest_canvas_scale() const;
  [[nodiscard]] Size affordable_area(bool at_cut);
  [[nodiscard]] bool drafts() const;
  FrameCost try_image_size(Size trial);
  void try_image_sizes(Size canvas);
  [[nodiscard]] ScaleGovernor new_governor() const;
  void fit_canvas(Size size);
  // Both add their time to cost_.
  // `player` is the whole playback or its lead.
  void advance(auto& player, const FrameInput& input, Redraw redraw);
  void draw_image(auto& player, Shading shading);
  void end_pass();
  [[nodiscard]] const Texture& shown();

  Renderer& renderer_;
  Host& host_;
  Setup setup_;
  std::unique_ptr<Inspector> inspector_;
  std::unique_ptr<ShowPlayback> playback_;
  std::unique_ptr<Texture> frame_;
  double share_ = 1;
  bool unchanged_ = false;
  Preference preference_ = Preference::speed;
  ScaleGovernor governor_;
  Size window_;                         // at the last frame
  double shown_scale_ = 1;              // the canvas's, at the last frame or after sharpen()
  std::optional<double> canvas_scale_;  // empty from a start or restart until its first frame
  bool first_frame_cut_ = false;
  // Otherwise each pass is awaited, so that its time is exact and a stuck one is named: until new code has made a
  // frame.
  bool overlapped_ = false;
  bool in_flight_ = false;
  std::string pass_names_;  // of all that a frame has
  FrameCost cost_;
  double* pass_cost_ = nullptr;  // the part of cost_ that the running pass adds to
  double pass_start_ = 0;
};

}  // namespace fragplay
