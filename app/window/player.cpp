#include "window/player.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <utility>

namespace fragplay::window {

Player::Player(Options options, const WindowDefaults& defaults, InspectorFactory create_inspector)
    : options_(std::move(options)),
      window_("fragplay", options_.size ? options_.size : defaults.size, options_.full_screen || defaults.full_screen,
              options_.monitor),
      transport_(options_.transport),
      native_(window_),
      render_thread_({options_, transport_, window_.refresh_rate(), std::move(create_inspector)}, window_, native_,
                     [this](const std::string& text) { notify(text); }),
      muted_(options_.muted) {
  cap_frame_rate(false);
}

Player::~Player() { window_.hide(); }

std::vector<Event> Player::wait_for_events(double seconds) {
  // update() cuts unwanted frames short, so it must come round even while none ends.
  const bool busy = render_thread_.busy() || hold_for_sound_until_ > 0;
  std::vector<Event> events = window_.wait_for_events(std::min(seconds, busy ? 0.02 : 0.25));
  // Whether a key goes to the shader or is a shortcut depends on the demo that is playing by now.
  fetch_status();
  return events;
}

void Player::fetch_status() {
  const bool gpu_could_show = std::exchange(status_, render_thread_.status()).gpu_can_show;
  exposed_ = exposed_ || gpu_could_show != status_.gpu_can_show;
}

int Player::shortcut(const KeyEvent& event) const {
  if (!event.down) return 0;
  const bool repeats = event.code == key::kPeriod || (event.code >= key::kLeft && event.code <= key::kDown);
  if (event.repeat && !repeats) return 0;
  const bool always_ours = event.code == key::kEscape || event.code == key::kF1 || event.code == key::kF11;
  return always_ours || event.control || !shader_reads_keys() ? event.code : 0;
}

void Player::handle(const Event& event) {
  if (const auto* key = std::get_if<KeyEvent>(&event)) handle_key(*key);
  if (const auto* button = std::get_if<ButtonEvent>(&event)) handle_button(*button);
  if (const auto* move = std::get_if<MoveEvent>(&event)) {
    // Row 0 of the window is the picture's last.
    transport_.move_pointer({static_cast<float>(move->x), static_cast<float>(window_.size().height - 1 - move->y)});
    record({.value = {static_cast<float>((move->x + 0.5) / window_.size().width),
                      static_cast<float>(1 - (move->y + 0.5) / window_.size().height)}});
  }
  exposed_ = exposed_ || std::holds_alternative<ExposeEvent>(event);
}

void Player::record(Action action) {
  if (!recorder_) return;
  action.seconds = transport_.seconds();
  recorder_(action);
}

void Player::handle_button(const ButtonEvent& event) {
  const unsigned before = buttons_;
  buttons_ = event.down ? before | 1U << event.button : before & ~(1U << event.button);
  if ((before == 0) == (buttons_ == 0)) return;
  transport_.set_button(buttons_ != 0);
  record({.kind = Action::Kind::button, .down = buttons_ != 0});
}

void Player::handle_key(const KeyEvent& event) {
  const int code = shortcut(event);
  switch (code) {
    case key::kEscape: window_.close(); break;
    case key::kSpace: toggle_pause(); break;
    case key::kPeriod: transport_.step(); break;
    case 'R': restart(); break;
    case 'M': toggle_mute(); break;
    case '0': transport_.toggle_debug_draw(); break;
    case '1': cap_frame_rate(!capped_); break;
    case 'P':
      if (options_.save_screenshot && status_.demo) render_thread_.take_screenshot();
      break;
    case 'F':
    case key::kF11: window_.set_full_screen(!window_.full_screen()); break;
    default: break;
  }
  const bool modifier = event.code == key::kShift || event.code == key::kControl;
  // A key may be let go in a scene that does not read it.
  const bool matters = shader_reads_keys() || (!event.down && status_.demo && status_.demo->show);
  if ((code == 0 || modifier) && !event.repeat && matters) {
    transport_.set_key(event.code, event.down);
    record({.kind = Action::Kind::key, .down = event.down, .key = event.code});
  }
}

void Player::cap_frame_rate(bool at_thirty) {
  capped_ = at_thirty;
  const std::optional<double> usual = options_.max_fps ? options_.max_fps : options_.transport.fps;
  render_thread_.set_max_fps(capped_ ? std::min(usual.value_or(30), 30.0) : usual);
}

std::optional<Error> Player::update() {
  if (hold_for_sound_until_ > 0 && (sound_->ready() || steady_seconds() > hold_for_sound_until_)) {
    hold_for_sound_until_ = 0;
  }
  transport_.set_suspended(window_.minimised() || hold_for_sound_until_ > 0);
  transport_.set_hidden(window_.pacer().window_is_hidden());
  if (sound_) sound_->update(muted_);

  if (render_thread_.needs_new_window()) replace_window();
  fetch_status();
  if (ending() == Ending::restart) restart();
  if (options_.frames && status_.frames_drawn >= *options_.frames && !std::exchange(finishing_, true)) {
    if (options_.screenshot_and_close) {
      render_thread_.take_screenshot();
    } else {
      window_.close();
    }
  }
  show();

  News news = render_thread_.update();
  if (news.screenshot) save_screenshot(*news.screenshot);
  return std::move(news.failure);
}

void Player::replace_window() {
  window_.replace();
  native_.renew_surface();
  render_thread_.take_window(window_);
  exposed_ = true;
}

Ending Player::ending() {
  if (!status_.demo || transport_.loop()) return Ending::not_yet;
  const Ending own = ending_at(*status_.demo, options_.transport.time, transport_.seconds());
  return own == Ending::restart && recorder_ ? Ending::stop : own;
}

void Player::show() {
  if (window_.minimised()) return;
  if (exposed_) render_thread_.show(overlay_, window_.size());
  if (status_.gpu_can_show) {
    owes_native_show_ = false;
  } else if (native_.has_new_frame() || exposed_ || owes_native_show_) {
    const bool shown = native_.show(overlay_, window_.size());
    owes_native_show_ = !shown;
  }
  exposed_ = false;
}

void Player::save_screenshot(const Picture& picture) {
  try {
    notify("saved " + options_.save_screenshot(picture, status_.demo ? status_.demo->scene.credits : Credits{}));
  } catch (const Error& error) {
    if (finishing_) throw;
    notify(error.what());
  }
  if (finishing_) window_.close();
}

void Player::load(const std::shared_ptr<const Demo>& demo) {
  render_thread_.load(demo, false);
  transport_.restart();
  start_sound(demo);
  // The picture waits a moment for the audio device, or the first notes would be lost.
  if (is_audible(demo)) {
    hold_for_sound_until_ = steady_seconds() + 1.5;
    transport_.set_suspended(true);
  }
}

void Player::reload(const std::shared_ptr<const Demo>& demo) {
  render_thread_.load(demo, true);
  start_sound(demo);
}

bool Player::is_audible(const std::shared_ptr<const Demo>& demo) const {
  return demo && options_.open_audio_device && has_sound(*demo);
}

void Player::start_sound(const std::shared_ptr<const Demo>& demo) {
  const bool audible = is_audible(demo);
  if (audible && !sound_) {
    const audio::Mixer::Setup setup{options_.decoders, render_thread_.spare_renderers(),
                                    [this](const std::string& text) { notify(text); }};
    sound_.emplace(transport_, options_.open_audio_device, setup);
  }
  if (sound_) sound_->set_demo(audible ? demo : nullptr);
}

void Player::restart() {
  transport_.restart();
  render_thread_.rewind();
}

void Player::toggle_pause() { transport_.set_paused(!transport_.paused()); }

void Player::set_parameter(int index, std::optional<Vec4> value) {
  const Parameter& parameter = status_.lead->scene.parameters[index];
  status_.parameters[index] = value.value_or(parameter.value);
  render_thread_.set_parameter(index, value);
  record({.kind = Action::Kind::set, .value = status_.parameters[index], .parameter = parameter.name});
}

void Player::set_overlay(Layer overlay) {
  overlay_ = std::make_shared<Layer>(std::move(overlay));
  exposed_ = true;
}

void Player::notify(const std::string& text) {
  print_message(text);
  const std::lock_guard lock(notices_mutex_);
  notices_.push_back(text);
}

std::vector<std::string> Player::take_notices() {
  const std::lock_guard lock(notices_mutex_);
  return std::exchange(notices_, {});
}

void end_process_soon(int status) {
  std::thread([status] {
    std::this_thread::sleep_for(std::chrono::seconds(3));
    std::_Exit(status);
  }).detach();
}

}  // namespace fragplay::window
