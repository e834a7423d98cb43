#include "player.h"

#include <utility>

#include "media/linked/linked_decoders.h"
#include "webgl/context.h"

namespace fragplay::web {

Player::Session::Session(Player& player)
    : renderer(player.shaders_),
      stage(renderer, player,
            {.decoders = media::kLinkedDecoders,
             .transport = player.transport_,
             .scale = player.options_.scale,
             .on_gpu = true}) {
  stage.load(player.demo_, player.canvas_.size());
}

Player::Player(std::shared_ptr<const Demo> demo, webgl::ShaderTable shaders, const Options& options)
    : demo_(std::move(demo)),
      shaders_(std::move(shaders)),
      options_(options),
      canvas_(options.scene.size),
      transport_(options.scene.transport(options.paused)),
      is_audible_(has_sound(*demo_)),
      muted_(options.muted) {}

void Player::start(std::function<void()> after_frame) {
  after_frame_ = std::move(after_frame);
  on_frame_ = as_function([this](const val&) { on_frame(); });
  watch_context();
  watch_visibility();
}

void Player::watch_visibility() {
  const Handler note_hidden = [this](const val&) {
    is_hidden_ = document()["hidden"].as<bool>();
    update_rest();
  };
  listen(document(), "visibilitychange", note_hidden);
  const val note_on_screen = as_function([this](const val& changes) {
    is_off_screen_ = !changes.call<val>("at", -1)["isIntersecting"].as<bool>();
    update_rest();
  });
  val::global("IntersectionObserver").new_(note_on_screen).call<void>("observe", canvas_.node());
  note_hidden(val::null());
}

void Player::watch_context() {
  listen(canvas_.node(), "webglcontextlost", [this](const val& event) {
    // A shader that is too much for the GPU would have it reset again and again.
    constexpr double kSteadySeconds = 20;
    constexpr int kMostQuickLosses = 3;
    session_.reset();
    is_lost_ = true;
    update_rest();
    quick_losses_ = steady_seconds() - opened_at_ < kSteadySeconds ? quick_losses_ + 1 : 1;
    if (quick_losses_ > kMostQuickLosses) throw Error("", "the GPU keeps failing", "the demo may be too heavy for it");
    event.call<void>("preventDefault");  // This asks for the context back.
    show_message("The browser has lost its GPU. Waiting for it…");
  });
  listen(canvas_.node(), "webglcontextrestored", [this](const val&) {
    is_lost_ = false;
    update_rest();
  });
}

void Player::update_rest() {
  transport_.set_suspended(rests());
  if (rests()) return sound_.stop();
  request_frame();
}

void Player::request_frame() {
  if (!std::exchange(frame_is_requested_, true)) val::global("requestAnimationFrame")(on_frame_);
}

void Player::on_frame() try {
  frame_is_requested_ = false;
  if (rests() || webgl::context_is_lost()) return;
  request_frame();
  if (canvas_.fit()) transport_.force_frame();
  if (!session_) open_session();
  follow_ending();
  if (transport_.wants_frame()) draw_frame();
  if (!transport_.wants_frame() || session_->stage.still()) sharpen();
  play_sound();
  after_frame_();
} catch (const Cancelled&) {
  return;  // The context is lost, and its event will follow.
}

void Player::open_session() {
  opened_at_ = steady_seconds();
  session_ = std::make_unique<Session>(*this);
  ShowPlayback& playback = *session_->stage.playback();
  if (playback.slot().number == set_in_slot_) {
    for (const auto& [index, value] : set_parameters_) playback.lead().set_parameter(index, value);
  }
  show_message("");
  if (is_audible_) open_sound();
}

// Music is decoded now, so that the picture does not stand still for it later.
void Player::open_sound() try {
  session_->synthesiser.emplace(demo_, media::kLinkedDecoders, &session_->renderer, transport_.date());
} catch (const Error& error) {
  give_up_sound(error);
}

void Player::give_up_sound(const Error& error) {
  is_audible_ = false;
  show_message("No sound: " + error.cause());
}

void Player::follow_ending() {
  const Ending ending = ending_at(*demo_, options_.scene.time.value_or(0), transport_.seconds());
  if (ending == Ending::restart) restart();
  if (ending == Ending::stop) transport_.set_paused(true);
}

void Player::draw_frame() {
  // Timing holds the GPU up, and can teach nothing while it keeps up at full size.
  constexpr double kTimingPeriod = 0.5;
  const double now = steady_seconds();
  const bool is_late = now - std::exchange(drawn_at_, now) > 1 / ScaleGovernor::kTargetRate;
  if ((is_late || session_->stage.coarse()) && now - timed_at_ > kTimingPeriod) {
    timed_at_ = now;
    session_->renderer.time_draws();
  }
  session_->stage.draw_frame(canvas_.size());
  if (++frames_drawn_ == options_.scene.frames) transport_.set_paused(true);
}

// Nothing can cut a frame short here, so one that would take much longer than the last is not tried.
void Player::sharpen() {
  constexpr std::size_t kMostFramesOfWork = 16;
  Stage& stage = session_->stage;
  if (stage.coarse() && canvas_.size().area() <= kMostFramesOfWork * stage.area().area()) stage.sharpen();
}

void Player::take_frame(const Texture* frame) {
  if (frame) session_->renderer.present(*frame, canvas_.size());
}

void Player::play_sound() try {
  if (!is_audible_ || muted_) return sound_.stop();
  sound_.keep_up(*session_->synthesiser);
} catch (const Error& error) {
  give_up_sound(error);
}

void Player::allow_sound() {
  if (is_audible_) sound_.unlock();
}

void Player::toggle_pause() {
  if (transport_.paused() && ending_at(*demo_, 0, transport_.seconds()) == Ending::stop) restart();
  transport_.set_paused(!transport_.paused());
}

void Player::restart() {
  transport_.restart();
  sound_.stop();
  if (session_) session_->stage.rewind(Preference::speed);
}

void Player::set_parameter(int index, Vec4 value) {
  ShowPlayback& playback = *session_->stage.playback();
  if (set_in_slot_ != playback.slot().number) set_parameters_.clear();  // They were set for another scene.
  set_in_slot_ = playback.slot().number;
  if (playback.lead().demo().scene.parameters[index].kind != Parameter::Kind::event) set_parameters_[index] = value;
  playback.lead().set_parameter(index, value);
  transport_.force_frame();
}

}  // namespace fragplay::web
