#pragma once

#include <map>

#include "address_options.h"
#include "canvas.h"
#include "sound.h"
#include "stage/stage.h"
#include "webgl/webgl_renderer.h"

namespace fragplay::web {

// Plays one demo in the page's canvas, with its sound. It must last as long as the page.
class Player final : Stage::Host {
 public:
  Player(std::shared_ptr<const Demo> demo, webgl::ShaderTable shaders, const Options& options);

  // From the next frame on, which loads the demo. `after_frame` is called each time that the screen is refreshed.
  void start(std::function<void()> after_frame);

  [[nodiscard]] const Demo& demo() const { return *demo_; }
  [[nodiscard]] const Canvas& canvas() const { return canvas_; }
  [[nodiscard]] Transport& transport() { return transport_; }
  // The scene that leads. Null until the demo is loaded, and while the GPU is lost.
  [[nodiscard]] const Playback* lead() { return session_ ? &session_->stage.playback()->lead() : nullptr; }

  void toggle_pause();
  void restart();
  // By index into the lead's parameters.
  void set_parameter(int index, Vec4 value);

  // Call it in the handler of any click or key.
  void allow_sound();
  [[nodiscard]] bool is_audible() const { return is_audible_; }
  [[nodiscard]] bool waits_for_click() const { return is_audible_ && !muted_ && !sound_.is_unlocked(); }
  [[nodiscard]] bool muted() const { return muted_; }
  void toggle_mute() { muted_ = !muted_; }

 private:
  // All that goes with a context.
  struct Session {
    explicit Session(Player& player);

    webgl::WebGlRenderer renderer;
    Stage stage;
    std::optional<Synthesiser> synthesiser;
  };

  void note_pass(std::string_view) override {}
  void note_idle() override {}
  void take_frame(const Texture* frame) override;

  void watch_visibility();
  void watch_context();
  [[nodiscard]] bool rests() const { return is_hidden_ || is_off_screen_ || is_lost_; }
  void update_rest();
  void request_frame();
  void on_frame();
  void open_session();
  void follow_ending();
  void draw_frame();
  void sharpen();
  void open_sound();
  void play_sound();
  void give_up_sound(const Error& error);

  std::shared_ptr<const Demo> demo_;
  webgl::ShaderTable shaders_;
  Options options_;
  Canvas canvas_;
  Transport transport_;
  Sound sound_{transport_};
  std::unique_ptr<Session> session_;
  std::function<void()> after_frame_;
  val on_frame_ = val::null();

  // The user's, for the next session.
  std::map<int, Vec4> set_parameters_;
  std::int64_t set_in_slot_ = 0;

  bool is_audible_, muted_;
  bool is_hidden_ = false, is_off_screen_ = false, is_lost_ = false;
  bool frame_is_requested_ = false;
  int frames_drawn_ = 0;
  int quick_losses_ = 0;  // of the context, in a row
  double opened_at_ = 0, drawn_at_ = 0, timed_at_ = 0;
};

}  // namespace fragplay::web
