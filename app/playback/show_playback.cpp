#include "playback/show_playback.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mix.frag.h"

namespace fragplay {
namespace {

// Of the pictures that are mixed, where supersampling asks for more than the canvas has.
constexpr int kMostMixedSide = 8192;

std::string_view name_in(const Demo& demo, std::size_t clip) {
  return demo.show ? std::string_view(demo.show->clips[clip].name) : std::string_view();
}

}  // namespace

std::shared_ptr<const Demo> plain_fade() {
  Demo demo;
  Pass& pass = demo.scene.passes.emplace_back();
  pass.name = "Fade";
  for (const InputKind kind : {InputKind::outgoing, InputKind::incoming}) {
    pass.channels.push_back({.kind = kind, .sampler = {.filter = Filter::nearest}});
  }
  demo.scene.parameters.emplace_back().name = kProgressParameter;
  demo.modules.emplace_back(std::begin(kMixShader), std::end(kMixShader));
  return std::make_shared<const Demo>(std::move(demo));
}

ShowPlayback::ShowPlayback(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer,
                           Size size, double seconds, CanvasKind canvas)
    : demo_(std::move(demo)),
      decoders_(decoders),
      renderer_(renderer),
      canvas_kind_(canvas),
      order_(*demo_),
      loader_(std::make_unique<SceneLoader>(demo_, decoders, renderer, canvas)) {
  lead_ = open(*loader_, order_.at(seconds), size);
  go_to(seconds);
}

ShowPlayback::~ShowPlayback() = default;

void ShowPlayback::start(Playback& playback, Size size) {
  playback.create_textures(size);
  playback.observe_passes([this, &playback](int pass) {
    if (observer_) observer_(playback, pass);
  });
}

std::unique_ptr<ShowPlayback::LiveScene> ShowPlayback::open(SceneLoader& loader, const Slot& slot, Size size) {
  auto scene = std::make_unique<LiveScene>(loader.take(slot.clip), slot);
  start(*scene->playback, size);
  if (scene->transition) start(*scene->transition, size);
  return scene;
}

bool ShowPlayback::go_to(double seconds) {
  if (is_show() && !plain_mixer_) {
    auto mixer = std::make_unique<Playback>(plain_fade(), decoders_, renderer_, canvas_kind_);
    start(*mixer, size());
    plain_mixer_ = std::move(mixer);
  }
  const Slot slot = order_.at(seconds);
  const bool changes = slot.number != lead_->slot.number;
  if (changes) beneath_ = std::exchange(lead_, open(*loader_, slot, size()));
  seconds_ = seconds;
  if (beneath_ && (!is_fading() || beneath_->slot.number != slot.number - 1)) beneath_.reset();
  if (is_fading() && !beneath_ && slot.number > 0) beneath_ = open(*loader_, *order_.numbered(slot.number - 1), size());
  return changes;
}

int ShowPlayback::join(const FixedTimeline& timeline, int frame) {
  go_to(timeline.input(frame).time.seconds);
  int oldest = frame;
  for (LiveScene* const scene : {lead_.get(), beneath_.get()}) {
    if (!scene) continue;
    const int first = scene->slot.number == 0 ? 0 : timeline.first_frame_from(scene->slot.start - kTimeMargin);
    scene->first_frame = std::min(first, frame);
    oldest = std::min(oldest, first);
  }
  return oldest;
}

FrameInput ShowPlayback::input_of(const LiveScene& scene, FrameInput input) const {
  input.time.frame -= scene.first_frame.value_or(input.time.frame);
  if (scene.slot.number > 0) input.time.seconds = std::max(input.time.seconds - scene.slot.start, 0.0);
  if (loader_->feeds_music()) input.music_ahead = scene.slot.start - lead_->slot.round_start;
  const float scale = static_cast<float>(scene.playback->size().width) / static_cast<float>(size().width);
  for (float& value : input.mouse) value *= scale;
  for (float& value : input.hover) value *= scale;
  return input;
}

void ShowPlayback::advance(const FrameInput& input, Redraw redraw) {
  go_to(input.time.seconds);
  // Not in a scene's first frame, which has enough to do, and may be the only one that is wanted.
  if (const std::optional<Slot> next = order_.numbered(lead_->slot.number + 1); next && lead_->first_frame) {
    loader_->load_ahead(next->clip);
  }
  input_ = input;
  mixer_has_advanced_ = false;
  prepared_for_.reset();
  for (LiveScene* const scene : {beneath_.get(), lead_.get()}) {
    if (!scene) continue;
    if (input.time.frame == 0) scene->first_frame.reset();
    scene->playback->advance(input_of(*scene, input), redraw);
    if (!scene->first_frame) scene->first_frame = input.time.frame;
  }
}

void ShowPlayback::retime(const FrameInput& input) {
  input_ = input;
  prepared_for_.reset();
  for (const LiveScene* const scene : {beneath_.get(), lead_.get()}) {
    if (scene) scene->playback->retime(input_of(*scene, input));
  }
}

bool ShowPlayback::has_drawn(const FrameInput& input) {
  go_to(input.time.seconds);
  const bool goes_on = lead_->first_frame && input.time.frame > 0;
  return goes_on && !is_fading() && !drew_a_mix_ && lead().has_drawn(input_of(*lead_, input));
}

Size ShowPlayback::whole_area(const View& view) const {
  const auto [width, height] = size();
  if (view.scale[0] > 1 || view.scale[1] > 1) return view.area;
  const auto samples = static_cast<int>(std::lround(1 / view.scale[0]));
  const int fitting = std::clamp(kMostMixedSide / std::max(width, height), 1, samples);
  return {width * fitting, height * fitting};
}

const Texture* ShowPlayback::draw_whole(LiveScene& scene, const View& view) {
  Playback& playback = *scene.playback;
  // A canvas that remembers cannot follow the adaptive scale.
  const bool keeps_size = playback.canvas_has_memory() && view.area.width <= size().width;
  View whole = View::whole(playback.size(), keeps_size ? playback.size() : view.area);
  whole.share = view.share;
  if (!scene.canvas || scene.canvas->spec().layout.size != whole.area)
    scene.canvas = playback.create_canvas(whole.area);
  playback.draw_image(whole, *scene.canvas);
  return scene.canvas.get();
}

void ShowPlayback::prepare(Playback& mixer, const View& view) {
  const View whole{.area = whole_area(view), .share = view.share};
  if (prepared_for_ && prepared_for_->area == whole.area && prepared_for_->share == whole.share) return;
  prepared_for_.reset();
  const Texture* const outgoing = beneath_ ? draw_whole(*beneath_, whole) : nullptr;
  mixer.set_pictures(outgoing, draw_whole(*lead_, whole));
  mixer.resize(size());

  const std::vector<Parameter>& parameters = mixer.demo().scene.parameters;
  const auto progress = std::ranges::find(parameters, kProgressParameter, &Parameter::name);
  if (progress != parameters.end()) {
    mixer.set_parameter(static_cast<int>(progress - parameters.begin()),
                        Vec4{static_cast<float>(lead_->slot.progress(input_.time.seconds))});
  }
  if (std::exchange(mixer_has_advanced_, true)) {
    mixer.retime(input_of(*lead_, input_));
  } else {
    mixer.advance(input_of(*lead_, input_));
  }
  prepared_for_ = whole;
}

void ShowPlayback::draw_image(const View& view, Texture& canvas) {
  drew_a_mix_ = is_fading();
  // The caller's canvas goes from scene to scene, so it cannot do one's remembering.
  if (!is_fading() && !(is_show() && lead().canvas_has_memory())) return lead().draw_image(view, canvas);
  Playback& mixer = is_fading() && lead_->transition ? *lead_->transition : *plain_mixer_;
  prepare(mixer, view);
  mixer.draw_image({view.area, view.scale, view.offset}, canvas);
}

void ShowPlayback::resize(Size size) {
  lead().resize(size);
  prepared_for_.reset();
}

void ShowPlayback::replace(std::shared_ptr<const Demo> demo) {
  RunningOrder order(*demo);
  auto loader = std::make_unique<SceneLoader>(demo, decoders_, renderer_, canvas_kind_);
  const auto plays_on = [&](const LiveScene& scene, const Slot& slot) {
    return scene.slot.number == slot.number && name_in(*demo_, scene.slot.clip) == name_in(*demo, slot.clip);
  };

  const Slot slot = order.at(seconds_);
  const std::optional<Slot> before = order.numbered(slot.number - 1);
  if (beneath_ && before && plays_on(*beneath_, *before)) {
    beneath_->playback->replace(loader->demo_of(before->clip));
    beneath_->slot = *before;
  } else {
    beneath_.reset();
  }
  if (plays_on(*lead_, slot)) {
    std::unique_ptr<Playback> transition = loader->load_transition(slot.clip);
    if (transition) start(*transition, size());
    lead().replace(loader->demo_of(slot.clip));
    lead_->transition = std::move(transition);
    lead_->slot = slot;
  } else {
    lead_ = open(*loader, slot, size());
  }
  demo_ = std::move(demo);
  order_ = std::move(order);
  loader_ = std::move(loader);
  prepared_for_.reset();
  go_to(seconds_);
}

bool ShowPlayback::canvas_has_memory() const {
  return lead().canvas_has_memory() || (beneath_ && beneath_->playback->canvas_has_memory()) ||
         (is_fading() && lead_->transition && lead_->transition->has_memory());
}

bool ShowPlayback::has_memory() const {
  return canvas_has_memory() || lead().has_memory() || (beneath_ && beneath_->playback->has_memory());
}

}  // namespace fragplay
