#pragma once

#include <thread>

#include "window/native_presenter.h"
#include "window/render_loop.h"
#include "window/window.h"

namespace fragplay::window {

// Runs a RenderLoop on a thread of its own, so that no frame, however slow, holds up the window's thread, which makes
// all of these calls. When the back end leaves a GPU, it starts another loop.
class RenderThread {
 public:
  // `native` shows the interpreter's frames.
  RenderThread(RenderLoop::Setup setup, Window& window, NativePresenter& native, Notify notify);
  RenderThread(const RenderThread&) = delete;
  RenderThread& operator=(const RenderThread&) = delete;
  ~RenderThread();

  // A null demo clears the window. `keep_state` goes on with the time and the buffers. The last call wins.
  void load(std::shared_ptr<const Demo> demo, bool keep_state);
  // It takes effect at the next rewind, and lasts until another demo is loaded.
  void set_preference(Preference preference);
  void rewind() { post(command::Rewind{}); }
  void set_parameter(int index, std::optional<Vec4> value);
  void reinspect() { post(command::Reinspect{}); }
  void take_screenshot() { post(command::Screenshot{}); }
  void set_max_fps(std::optional<double> rate);
  // What a GPU shows next. The native presenter's show() is left to the window's thread.
  void show(std::shared_ptr<const Layer> overlay, Size window);

  // Call often, and after any of those calls or a change to the transport: this wakes the thread, and cuts short a job
  // that is no longer wanted. Throws what has ended the thread.
  [[nodiscard]] News update();
  [[nodiscard]] Status status();
  // A swapchain may leave its window useless to GDI and to other drivers (VK_KHR_win32_surface, question 2), so after
  // a GPU is left the thread waits for another.
  [[nodiscard]] bool needs_new_window();
  void take_window(const Window& window);
  // Whether there is work under way or about to start.
  [[nodiscard]] bool busy();
  // For other threads' drawing: the interpreter where there is one, since it cannot hang the GPU.
  [[nodiscard]] RendererFactory spare_renderers();

 private:
  void post(Command command);
  // Chosen by the first thread that asks, which is never the window's, since a driver may take its time.
  [[nodiscard]] Backend& backend();
  void run();
  // Until the mailbox is closed. Throws GpuFailure.
  void play_on(const Backend& backend, GLFWwindow* window);
  // Null if the mailbox is closed first.
  [[nodiscard]] GLFWwindow* wait_for_window();

  RenderLoop::Setup setup_;
  FramePacer& pacer_;
  NativePresenter& native_;
  Notify notify_;
  Mailbox mailbox_;
  std::mutex backend_mutex_;
  std::optional<Backend> backend_;
  std::atomic<bool> ended_{false};
  std::thread thread_;
};

}  // namespace fragplay::window
