#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "audio/output.h"
#include "window/native_presenter.h"
#include "window/render_thread.h"

namespace fragplay::window {

// A window that plays demos, with their sound and the basic keys. Its owner runs the loop, on the main thread:
//
//   while (!player.window().closing()) {
//     for (const Event& event : player.wait_for_events()) player.handle(event);
//     if (auto failure = player.update()) ...
//   }
class Player {
 public:
  // Options win over the defaults. Throws Error.
  Player(Options options, const WindowDefaults& defaults, InspectorFactory create_inspector = {});
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  [[nodiscard]] Window& window() { return window_; }
  [[nodiscard]] Transport& transport() { return transport_; }
  [[nodiscard]] RenderThread& renderer() { return render_thread_; }
  // As of the last wait_for_events() or update().
  [[nodiscard]] const Status& status() const { return status_; }

  // Returns after `seconds` at the latest, and at each new frame.
  [[nodiscard]] std::vector<Event> wait_for_events(double seconds = 1);
  // The key's code if this press is meant for us, else 0. A shader that reads the keyboard gets the plain keys.
  [[nodiscard]] int shortcut(const KeyEvent& event) const;
  void handle(const Event& event);
  // Shows what is new. Returns why a demo could not be loaded or go on, and throws where nothing can.
  [[nodiscard]] std::optional<Error> update();

  // From the start; null for a black window.
  void load(const std::shared_ptr<const Demo>& demo);
  // Another version of the demo, keeping the time, the pause and the buffers.
  void reload(const std::shared_ptr<const Demo>& demo);
  void restart();
  void toggle_pause();
  // By index into the parameters of status().lead.
  void set_parameter(int index, std::optional<Vec4> value);
  [[nodiscard]] bool shader_reads_keys() const { return status_.lead && reads_keyboard(status_.lead->scene); }
  // Whether the shader has a mouse button down.
  [[nodiscard]] bool dragging() const { return buttons_ != 0; }
  [[nodiscard]] bool muted() const { return muted_; }
  void toggle_mute() { muted_ = !muted_; }
  // Whether the demo has played for its length, and does not loop.
  [[nodiscard]] bool ended() { return ending() == Ending::stop; }
  void set_overlay(Layer overlay);
  // `recorder` is told of all that the user does to the demo, which then does not start again by itself. It may be
  // empty.
  void record_to(std::function<void(const Action&)> recorder) { recorder_ = std::move(recorder); }

  // From any thread: prints a line, and keeps it for take_notices().
  void notify(const std::string& text);
  [[nodiscard]] std::vector<std::string> take_notices();

 private:
  void fetch_status();
  void record(Action action);
  void replace_window();
  void handle_key(const KeyEvent& event);
  void handle_button(const ButtonEvent& event);
  void cap_frame_rate(bool at_thirty);
  [[nodiscard]] bool is_audible(const std::shared_ptr<const Demo>& demo) const;
  void start_sound(const std::shared_ptr<const Demo>& demo);
  void save_screenshot(const Picture& picture);
  [[nodiscard]] Ending ending();
  void show();

  Options options_;
  std::mutex notices_mutex_;
  std::vector<std::string> notices_;
  Window window_;
  Transport transport_;
  NativePresenter native_;
  RenderThread render_thread_;
  std::optional<audio::Output> sound_;

  std::function<void(const Action&)> recorder_;
  Status status_;
  std::shared_ptr<const Layer> overlay_ = std::make_shared<Layer>();
  bool exposed_ = true;  // the window needs showing even without a new frame
  bool owes_native_show_ = false;
  bool muted_;
  bool capped_ = false;
  bool finishing_ = false;
  unsigned buttons_ = 0;
  double hold_for_sound_until_ = 0;
};

// Ends the process with this status if it is still there in a moment. A compiler or a driver cannot be interrupted, and
// must not keep a program alive whose window the user has closed.
void end_process_soon(int status);

}  // namespace fragplay::window
