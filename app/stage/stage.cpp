#include "stage/stage.h"

#include <algorithm>
#include <array>
#include <utility>

namespace fragplay {
namespace {

bool follows_canvas(const Scene& scene, const Pass& pass) {
  return pass.kind == PassKind::buffer && !scene.buffers[pass.buffer].size;
}

// A small picture does not fill a GPU, and so seems to cost more for each pixel. Trials there go on while they grow.
bool is_much_larger(Size next, Size tried) { return 4 * next.area() > 5 * tried.area(); }

// At a cut, a trial holds up a picture that is playing. Only for a cheap scene is this size too small to tell its cost.
Size hurried_trial_size(Size window) { return scaled(trial_size(window), 0.5); }
bool is_too_quick_to_tell(const FrameCost& cost) { return cost.buffers + cost.image < 0.001; }

}  // namespace

Stage::Stage(Renderer& renderer, Host& host, Setup setup) : renderer_(renderer), host_(host), setup_(std::move(setup)) {
  if (setup_.create_inspector) inspector_ = setup_.create_inspector(renderer_);
}

void Stage::load(std::shared_ptr<const Demo> demo, Size window) {
  playback_ = std::make_unique<ShowPlayback>(std::move(demo), setup_.decoders, renderer_, trial_size(window),
                                             setup_.transport.seconds());
  playback_->observe_passes([this](const Playback& drawing, int index) {
    end_pass();
    const Scene& scene = drawing.demo().scene;
    const Pass& pass = scene.passes[index];
    double* const of_buffer = drawing.animation().steady[index] ? &cost_.steady_buffers : &cost_.buffers;
    pass_cost_ = pass.kind == PassKind::image ? &cost_.image : follows_canvas(scene, pass) ? of_buffer : &cost_.other;
    pass_start_ = renderer_.work_seconds();
    host_.note_pass(overlapped_ ? pass_names_ : pass.name);
  });
  forget_frames();
  rewind(Preference::speed);
}

void Stage::replace(std::shared_ptr<const Demo> demo) {
  const std::int64_t slot = playback_->slot().number;
  playback_->replace(std::move(demo));
  forget_frames();
  if (playback_->slot().number != slot) canvas_scale_.reset();
  if (!canvas_holds_state() && canvas_scale_) canvas_scale_ = 1;
}

// New code may cost anything, so it gets a trial of its own.
void Stage::forget_frames() {
  frame_.reset();
  unchanged_ = false;
  setup_.transport.set_hover_matters(playback_->lead().animation().reads_hover);
  governor_ = new_governor();
  overlapped_ = false;
  pass_names_.clear();
  for (const Pass& pass : playback_->lead().demo().scene.passes) {
    if (pass.kind != PassKind::sound) pass_names_ += (pass_names_.empty() ? "" : " or ") + pass.name;
  }
}

ScaleGovernor Stage::new_governor() const {
  return ScaleGovernor(setup_.max_fps.value_or(ScaleGovernor::kTargetRate), preference_);
}

void Stage::unload() {
  playback_.reset();
  frame_.reset();
  unchanged_ = false;
  host_.take_frame(nullptr);
}

void Stage::rewind(Preference preference) {
  if (std::exchange(preference_, preference) != preference) governor_ = new_governor();
  unchanged_ = false;
  canvas_scale_.reset();
  overlapped_ = false;
  setup_.transport.rewind_frames();
}

bool Stage::canvas_holds_state() const {
  const Scene& scene = playback_->lead().demo().scene;
  return playback_->lead().canvas_has_memory() ||
         std::ranges::any_of(scene.passes, [&](const Pass& pass) { return follows_canvas(scene, pass); });
}

void Stage::advance(auto& player, const FrameInput& input, Redraw redraw) {
  cost_ = {};
  pass_cost_ = nullptr;
  player.advance(input, redraw);
  end_pass();
}

void Stage::draw_image(auto& player, Shading shading) {
  // The texture before stays until the new one is whole, in case this is cancelled.
  std::unique_ptr<Texture> fresh = shading.area == area() ? nullptr : playback_->create_canvas(shading.area);
  View view = View::whole(playback_->size(), shading.area);
  view.share = shading.share;
  player.draw_image(view, fresh ? *fresh : *frame_);
  end_pass();
  if (fresh) frame_ = std::move(fresh);
  share_ = shading.share;
}

void Stage::choose_canvas_scale(Size window, bool at_cut) {
  if (!canvas_holds_state() || !is_adaptive() || preference_ == Preference::quality) {
    canvas_scale_ = canvas_holds_state() ? setup_.scale.value_or(1) : 1;
    return;
  }
  const FixedTimeline timeline{.start = setup_.transport.seconds() - playback_->slot().start, .date = local_date()};
  int frame = 0;
  // The better of the last two frames counts: shaders often spend their first ten on setting up, and any one may be
  // late.
  const auto try_size = [&](Size size, int most_frames) {
    const double deadline = steady_seconds() + 0.15;
    fit_canvas(size);
    std::array<double, 2> scales{};
    for (int i = 0; i < 2 || (i < most_frames && steady_seconds() < deadline); ++i) {
      advance(playback_->lead(), timeline.input(frame++), Redraw::all);
      draw_image(playback_->lead(), {size});
      scales[i % 2] = governor_.canvas_scale(window, size, cost_, !playback_->lead().canvas_has_memory());
    }
    return std::max(scales[0], scales[1]);
  };
  double scale = at_cut ? try_size(hurried_trial_size(window), 2) : try_size(trial_size(window), 13);
  if (at_cut && is_too_quick_to_tell(cost_)) scale = try_size(trial_size(window), 2);
  // Buffers that no longer fit the cache cost more for each pixel, so the guess is tried too.
  for (int round = at_cut ? 1 : 0; scaled(window, scale) != playback_->size(); ++round) {
    if (round > 0 && !(setup_.on_gpu && is_much_larger(scaled(window, scale), playback_->size()))) break;
    scale = try_size(scaled(window, scale), 4);
  }
  frame_.reset();
  canvas_scale_ = scale;
}

void Stage::fit_canvas(Size size) {
  if (size != playback_->size()) playback_->resize(size);
}

Size Stage::affordable_area(bool at_cut) {
  const Size canvas = playback_->size();
  if (playback_->canvas_has_memory()) return canvas;
  if (!is_adaptive()) return canvas_holds_state() ? canvas : scaled(canvas, setup_.scale.value_or(1));
  if (!governor_.has_record() && at_cut) {
    const FrameCost cost = try_image_size(hurried_trial_size(canvas));
    if (is_too_quick_to_tell(cost)) try_image_sizes(canvas);
  } else if (!governor_.has_record()) {
    try_image_sizes(canvas);
  }
  return scaled(canvas, governor_.scale(canvas, drafts()));
}

bool Stage::drafts() const {
  return is_adaptive() && !setup_.on_gpu && !playback_->canvas_has_memory() && governor_.drafts_pay();
}

FrameCost Stage::try_image_size(Size trial) {
  draw_image(*playback_, {trial});
  const double image = std::exchange(cost_.image, 0);
  governor_ = new_governor();
  governor_.record(trial, {.buffers = cost_.buffers, .image = image});
  return {.image = image};
}

void Stage::try_image_sizes(Size canvas) {
  for (Size trial = trial_size(canvas);;) {
    try_image_size(trial);
    const Size next = scaled(canvas, governor_.scale(canvas));
    if (!setup_.on_gpu || next == canvas || !is_much_larger(next, trial)) return;
    trial = next;
  }
}

bool Stage::follow_scenes(double seconds) {
  const bool at_cut = playback_->go_to(seconds);
  if (at_cut) forget_frames();
  return at_cut;
}

FrameTime Stage::draw_frame(Size window) {
  // Shaders set their buffers up in frame 0, so it must run to its end once.
  if (std::exchange(first_frame_cut_, false)) setup_.transport.rewind_frames();
  if (!canvas_scale_) {
    follow_scenes(setup_.transport.seconds());
    choose_canvas_scale(window, false);
  }
  const FrameInput input = setup_.transport.next_frame(shown_scale_);
  first_frame_cut_ = input.time.frame == 0;
  const bool at_cut = follow_scenes(input.time.seconds);
  if (at_cut) choose_canvas_scale(window, true);
  unchanged_ = frame_ && window == window_ && playback_->has_drawn(input);
  if (unchanged_) {
    if (in_flight_) settle();  // No later frame will wait for it.
    return input.time;
  }

  window_ = window;
  shown_scale_ = *canvas_scale_;
  fit_canvas(scaled(window, shown_scale_));
  advance(*playback_, setup_.transport.last_frame(shown_scale_), Redraw::changed);
  first_frame_cut_ = false;
  if (input.time.frame == 0) cost_.other = 0;  // a Cubemap pass is often drawn only then

  const Size affordable = affordable_area(at_cut);
  draw_image(*playback_, drafts() ? draft_of(playback_->size(), affordable) : Shading{affordable});
  const double drawn = renderer_.work_seconds();
  reinspect();
  cost_.other += renderer_.work_seconds() - drawn;
  governor_.record(affordable, cost_, share_ < 1);
  overlapped_ = setup_.on_gpu;
  return input.time;
}

void Stage::end_pass() {
  if (!pass_cost_) return;
  if (overlapped_) {
    in_flight_ = true;
  } else {
    settle();
  }
  *std::exchange(pass_cost_, nullptr) += renderer_.work_seconds() - pass_start_;
}

void Stage::settle() {
  if (in_flight_) host_.note_pass(pass_names_);
  renderer_.finish();
  in_flight_ = false;
  host_.note_idle();
}

double Stage::sharpest_canvas_scale() const { return is_adaptive() && !playback_->has_memory() ? 1 : shown_scale_; }

bool Stage::coarse() const {
  return is_adaptive() && frame_ &&
         (share_ < 1 || area() != playback_->size() || shown_scale_ != sharpest_canvas_scale());
}

bool Stage::preference_matters() const {
  return is_adaptive() && playback_->has_memory() && (shown_scale_ < 1 || preference_ != Preference::speed);
}

void Stage::sharpen() {
  if (!playback_->has_memory() && (canvas_scale_ != 1 || shown_scale_ != 1)) {
    shown_scale_ = sharpest_canvas_scale();
    fit_canvas(scaled(window_, shown_scale_));
    advance(*playback_, setup_.transport.last_frame(shown_scale_), Redraw::changed);
  }
  draw_image(*playback_, {playback_->size()});
  reinspect();
}

const Texture& Stage::shown() {
  const Texture* const other = inspector_ ? inspector_->inspect(playback_->lead(), *frame_, share_) : nullptr;
  renderer_.end_frame();
  host_.note_idle();
  return other ? *other : *frame_;
}

void Stage::reinspect() {
  if (frame_) host_.take_frame(&shown());
}

const Texture& Stage::screenshot() {
  if (coarse() || area() != playback_->size()) sharpen();
  const Texture& texture = shown();
  settle();
  return texture;
}

}  // namespace fragplay
