#pragma once

#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>

#include "window/native_presenter.h"
#include "window/progress_watch.h"
#include "window/stage.h"
#include "window/window.h"

namespace fragplay::window {

struct Status {
  std::shared_ptr<const Demo> demo;  // what is playing; null for nothing
  std::vector<Vec4> parameters;
  std::string renderer;
  bool on_gpu = false;
  bool gpu_can_show = false;  // not while it is stuck, or long at the first frame
  Size canvas;                // iResolution
  Size area;                  // how many texels the Image pass drew; empty until a demo's first frame
  int frame = 0;
  int frames_drawn = 0;
  double rate = 0;         // frames a second, or 0 until that is known
  std::string stuck_pass;  // one that has made no progress for a while
};

// What has happened since it was last asked.
struct Outcome {
  std::optional<Error> failure;  // a demo could not be loaded, or could not go on
  std::optional<Picture> screenshot;
};

// Runs a Stage on a thread of its own, so that no frame, however slow, holds up the window's thread, which makes all of
// these calls. It turns from a GPU that fails to the next one or the interpreter, where the options allow.
class RenderThread {
 public:
  RenderThread(const Options& options, const Window& window, NativePresenter& native, Transport& transport,
               Notify notify, InspectorFactory create_inspector);
  RenderThread(const RenderThread&) = delete;
  RenderThread& operator=(const RenderThread&) = delete;
  ~RenderThread();

  // A null demo clears the window. `keep_state` goes on with the time and the buffers. The last call wins.
  void load(std::shared_ptr<const Demo> demo, bool keep_state);
  void rewind();
  void set_parameter(int index, Vec4 value);
  void reinspect();
  void take_screenshot();
  void set_max_fps(std::optional<double> rate);
  // What a GPU shows next. The native presenter's show() is left to the window's thread.
  void show(std::shared_ptr<const Layer> overlay, Size window);

  // Call often, and after any change to the transport: this wakes the thread, cuts short a frame that is no longer
  // wanted, and notices a stuck one. Throws what has ended the thread.
  [[nodiscard]] Outcome supervise();
  [[nodiscard]] Status status();
  // A swapchain may leave its window useless to GDI and to other drivers (VK_KHR_win32_surface, question 2), so after
  // a GPU is left the thread waits for another.
  [[nodiscard]] bool needs_new_window();
  void take_window(const Window& window);
  // Whether there is work under way or about to start.
  [[nodiscard]] bool busy();
  // For other threads' drawing: the interpreter where there is one, since it cannot hang the GPU.
  [[nodiscard]] std::function<std::unique_ptr<Renderer>()> spare_renderers();

 private:
  // The most urgent first.
  enum class Job : std::uint8_t {
    none,
    settle,  // wait for what a job has left running
    load,
    rewind,
    screenshot,
    show,  // on a GPU only
    frame,
    reinspect,
    sharpen,
  };
  struct Load {
    std::shared_ptr<const Demo> demo;
    bool keep_state = false;
  };

  void run();
  // Plays on the back end that there is now, until told to stop. Throws GpuFailure.
  void serve();
  [[nodiscard]] Job wait_for_job(Stage& stage, Renderer& renderer);
  [[nodiscard]] bool wants_frame(Stage& stage);
  [[nodiscard]] Job due_job(Stage& stage);
  void perform(Job job, Stage& stage, Presenter& presenter);
  void perform_load(Stage& stage);
  void perform_frame(Stage& stage);
  void perform_show(Stage& stage, Presenter& presenter);
  [[nodiscard]] double frame_interval() const;
  void fail(const Error& error, Job job, Stage& stage);
  void publish(Stage& stage);
  [[nodiscard]] bool fall_back(const std::string& cause);

  // The parts of supervise().
  [[nodiscard]] bool job_is_unwanted(double job_seconds);
  void watch_progress(double now);
  void leave_stuck_gpu(std::string why);

  const Options& options_;
  std::atomic<GLFWwindow*> window_;  // null while it needs a new one
  int refresh_rate_;
  NativePresenter& native_;
  Transport& transport_;
  Notify notify_;
  InspectorFactory create_inspector_;

  // The render thread's own.
  std::optional<Backend> backend_;
  std::mutex backend_mutex_;  // for changing it, and for spare_renderers()
  std::shared_ptr<const Demo> loading_;
  bool unsettled_ = false;  // a cancelled draw may still be running
  double next_frame_at_ = 0;
  double next_show_at_ = 0;
  Size shown_size_;  // empty after a show that failed
  RateMeter meter_;

  std::mutex mutex_;  // for all that follows
  std::condition_variable changed_;
  std::optional<Load> load_;
  std::map<int, Vec4> parameters_;
  bool rewind_ = false, reinspect_ = false, screenshot_ = false, show_ = false, stop_ = false;  // what is asked for
  std::optional<double> max_fps_;
  std::shared_ptr<const Layer> overlay_ = std::make_shared<Layer>();
  Size size_;

  Renderer* renderer_ = nullptr;
  Job job_ = Job::none;
  double job_start_ = 0;
  ProgressWatch watch_;
  std::string why_gpu_is_left_;  // set while a stuck GPU is being left

  Status status_;
  Outcome outcome_;
  std::exception_ptr fatal_;
  std::atomic<bool> backend_chosen_{false};
  std::atomic<bool> ended_{false};
  std::thread thread_;
};

}  // namespace fragplay::window
