#include "window/render_thread.h"

#include <GLFW/glfw3.h>

#include <utility>

#include "window/vulkan_presenter.h"

namespace fragplay::window {

RenderThread::RenderThread(RenderLoop::Setup setup, Window& window, NativePresenter& native, Notify notify)
    : setup_(std::move(setup)),
      pacer_(window.pacer()),
      native_(native),
      notify_(std::move(notify)),
      mailbox_{.window = window.handle(), .window_size = window.size()},
      thread_([this] { run(); }) {}

RenderThread::~RenderThread() {
  {
    const std::lock_guard lock(mailbox_.mutex);
    mailbox_.closed = true;
    if (mailbox_.renderer) mailbox_.renderer->cancel();
  }
  mailbox_.changed.notify_one();
  // On Windows a swapchain sends messages to the window's thread, and waits for them to be handled.
  while (!ended_) glfwWaitEventsTimeout(0.01);
  thread_.join();
}

void RenderThread::post(Command command) {
  const std::lock_guard lock(mailbox_.mutex);
  mailbox_.commands.push(std::move(command));
}

void RenderThread::load(std::shared_ptr<const Demo> demo, bool keep_state) {
  const std::lock_guard lock(mailbox_.mutex);
  mailbox_.commands.push(command::Load{std::move(demo), keep_state});
  mailbox_.news.failure.reset();  // it was about a demo that nobody wants now
}

void RenderThread::set_parameter(int index, std::optional<Vec4> value) {
  const std::lock_guard lock(mailbox_.mutex);
  if (index >= std::ssize(mailbox_.status.parameters)) return;  // The demo has just changed.
  mailbox_.status.parameters[index] = value.value_or(mailbox_.status.lead->scene.parameters[index].value);
  mailbox_.status.is_set[index] = value.has_value();
  mailbox_.commands.push(command::SetParameter{index, value});
  setup_.transport.force_frame();
}

void RenderThread::set_preference(Preference preference) {
  const std::lock_guard lock(mailbox_.mutex);
  mailbox_.status.preference = preference;
}

void RenderThread::set_max_fps(std::optional<double> rate) {
  const std::lock_guard lock(mailbox_.mutex);
  mailbox_.max_fps = rate;
}

void RenderThread::show(std::shared_ptr<const Layer> overlay, Size window) {
  const std::lock_guard lock(mailbox_.mutex);
  mailbox_.overlay = std::move(overlay);
  if (std::exchange(mailbox_.window_size, window) != window) setup_.transport.force_frame();
  mailbox_.commands.push(command::Show{});
}

News RenderThread::update() {
  const std::lock_guard lock(mailbox_.mutex);
  if (mailbox_.fatal) std::rethrow_exception(mailbox_.fatal);
  const double job_seconds = steady_seconds() - mailbox_.job_start;
  if (mailbox_.renderer && is_unwanted(mailbox_.job, job_seconds, mailbox_.commands, setup_.transport.owes_frame())) {
    mailbox_.renderer->cancel();
  }
  mailbox_.changed.notify_one();
  return std::exchange(mailbox_.news, {});
}

Status RenderThread::status() {
  constexpr double kSlowStartSeconds = 0.3;
  const std::lock_guard lock(mailbox_.mutex);
  Status status = mailbox_.status;
  const bool long_at_work = mailbox_.job != Job::none && steady_seconds() - mailbox_.job_start > kSlowStartSeconds;
  const bool slow_start = status.area.area() == 0 && long_at_work;
  status.gpu_can_show = status.on_gpu && status.stuck_pass.empty() && !slow_start;
  return status;
}

bool RenderThread::needs_new_window() {
  const std::lock_guard lock(mailbox_.mutex);
  return !mailbox_.window;
}

void RenderThread::take_window(const Window& window) {
  const std::lock_guard lock(mailbox_.mutex);
  mailbox_.window = window.handle();
  mailbox_.changed.notify_one();
}

bool RenderThread::busy() {
  const std::lock_guard lock(mailbox_.mutex);
  return mailbox_.job != Job::none || mailbox_.commands.has<command::Load>() ||
         mailbox_.commands.has<command::Rewind>();
}

RendererFactory RenderThread::spare_renderers() {
  if (const RendererFactory& interpreter = setup_.options.backend.create_interpreter) return interpreter;
  return [this] { return backend().create_renderer(); };
}

Backend& RenderThread::backend() {
  const std::lock_guard lock(backend_mutex_);
  if (backend_) return *backend_;
  BackendOptions options = setup_.options.backend;
  options.instance.can_present = glfwGetPhysicalDevicePresentationSupport;
  // Where the choice falls at first is for the terminal alone.
  const auto announce = [this](const std::string& text) { backend_ ? notify_(text) : print_message(text); };
  return backend_.emplace(std::move(options), announce);
}

void RenderThread::run() {
  try {
    while (GLFWwindow* const window = wait_for_window()) {
      Backend& chosen = backend();
      try {
        play_on(chosen, window);
        break;
      } catch (const GpuStuck& stuck) {
        if (!chosen.fall_back(stuck.cause(), stuck.fault())) throw;
      } catch (const vulkan::GpuFailure& failure) {
        if (!chosen.fall_back(failure.cause(), GpuFault::failed)) throw;
      }
      const std::lock_guard lock(mailbox_.mutex);
      mailbox_.window = nullptr;
      Window::wake();
    }
  } catch (...) {
    const std::lock_guard lock(mailbox_.mutex);
    mailbox_.fatal = std::current_exception();
  }
  Window::wake();
  ended_ = true;
}

void RenderThread::play_on(const Backend& backend, GLFWwindow* window) {
  if (backend.device()) native_.give_way();
  const std::unique_ptr<Presenter> swapchain =
      backend.device() ? create_vulkan_presenter(backend.device(), window, pacer_, setup_.options.present_mode, notify_)
                       : nullptr;
  RenderLoop(setup_, mailbox_, backend, swapchain ? *swapchain : native_).run();
}

GLFWwindow* RenderThread::wait_for_window() {
  std::unique_lock lock(mailbox_.mutex);
  mailbox_.changed.wait(lock, [this] { return mailbox_.window || mailbox_.closed; });
  return mailbox_.closed ? nullptr : mailbox_.window;
}

}  // namespace fragplay::window
