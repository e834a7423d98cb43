#pragma once

#include "backend/watchdog.h"
#include "stage/stage.h"
#include "window/mailbox.h"
#include "window/play.h"
#include "window/presenter.h"

namespace fragplay::window {

// Thrown by RenderLoop::run() for a GPU that the back end is willing to leave.
class GpuStuck : public vulkan::GpuFailure {
 public:
  GpuStuck(std::string cause, GpuFault fault) : GpuFailure(std::move(cause)), fault_(fault) {}
  [[nodiscard]] GpuFault fault() const { return fault_; }

 private:
  GpuFault fault_;
};

// Does the jobs that the schedule picks, on one renderer.
class RenderLoop final : Stage::Host {
 public:
  struct Setup {
    const Options& options;
    Transport& transport;
    int refresh_rate = 0;
    InspectorFactory create_inspector;  // may be empty
  };

  RenderLoop(const Setup& setup, Mailbox& mailbox, const Backend& backend, Presenter& presenter);
  RenderLoop(const RenderLoop&) = delete;
  RenderLoop& operator=(const RenderLoop&) = delete;
  ~RenderLoop();

  // Until the mailbox is closed. Throws GpuFailure, after asking for the demo to be loaded again.
  void run();

 private:
  void note_pass(std::string_view name) override { watchdog_.note_pass(name); }
  void note_idle() override { watchdog_.note_idle(); }
  void take_frame(const Texture* frame) override { presenter_.take(*renderer_, frame); }

  // These four need the mailbox's lock.
  [[nodiscard]] Situation situation();
  [[nodiscard]] double frame_interval() const;
  void publish_demo(const std::shared_ptr<const Demo>& demo);
  void publish_scene();

  // Job::none at the end.
  [[nodiscard]] Job wait_for_job();
  // Deals with all that a job may throw, except GpuFailure.
  void attempt(Job job);
  void perform(Job job);
  void load();
  void rewind();
  void draw_frame();
  void take_screenshot();
  void show();
  void report_failure(const Error& error, Job job);
  void publish_frame();
  // On the watchdog's thread.
  void on_tick(const Stall& stall);

  const Setup& setup_;
  Mailbox& mailbox_;
  const Backend& backend_;
  Presenter& presenter_;
  std::unique_ptr<Renderer> renderer_;
  std::optional<GpuStuck> stuck_;  // under the mailbox's lock
  Watchdog watchdog_;
  Stage stage_;

  std::shared_ptr<const Demo> loading_;
  bool cancelled_ = false;
  bool has_news_ = false;  // whether the last job has left anything to show
  double next_frame_at_ = 0;
  double next_show_at_ = 0;
  Size shown_size_;  // empty after a show that failed
  RateMeter meter_;
};

}  // namespace fragplay::window
