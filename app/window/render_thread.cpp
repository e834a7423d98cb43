#include "window/render_thread.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include "window/vulkan_presenter.h"

namespace fragplay::window {
namespace {

constexpr double kPatienceSeconds = 0.06;  // a frame that is no longer wanted may take this long to end by itself
constexpr double kStuckSeconds = 2;
constexpr double kSlowStartSeconds = 0.3;
constexpr int kStuckCompilerSeconds = 30;  // a driver may well take a third of that over a large shader

// The least time between two showings that bring no new frame.
constexpr double kShowIntervalWhilePlaying = 0.03;  // so that the overlay waits for a frame, and uses up no refresh
constexpr double kShowInterval = 0.004;
constexpr double kShowRetryInterval = 0.02;

BackendOptions for_a_window(BackendOptions options) {
  options.instance.can_present = glfwGetPhysicalDevicePresentationSupport;
  return options;
}

}  // namespace

RenderThread::RenderThread(const Options& options, const Window& window, NativePresenter& native, Transport& transport,
                           Notify notify, InspectorFactory create_inspector)
    : options_(options),
      window_(window.handle()),
      refresh_rate_(window.refresh_rate()),
      native_(native),
      transport_(transport),
      notify_(std::move(notify)),
      create_inspector_(std::move(create_inspector)),
      size_(window.size()),
      thread_([this] { run(); }) {}

RenderThread::~RenderThread() {
  {
    const std::lock_guard lock(mutex_);
    stop_ = true;
    if (renderer_) renderer_->cancel();
  }
  changed_.notify_one();
  // On Windows a swapchain sends messages to the window's thread, and waits for them to be handled.
  while (!ended_) glfwWaitEventsTimeout(0.01);
  thread_.join();
}

void RenderThread::load(std::shared_ptr<const Demo> demo, bool keep_state) {
  const std::lock_guard lock(mutex_);
  load_ = {std::move(demo), keep_state && (!load_ || load_->keep_state)};
  outcome_.failure.reset();  // it was about a demo that nobody wants now
}

void RenderThread::rewind() {
  const std::lock_guard lock(mutex_);
  rewind_ = true;
}

void RenderThread::set_parameter(int index, Vec4 value) {
  const std::lock_guard lock(mutex_);
  if (static_cast<std::size_t>(index) < status_.parameters.size()) {
    parameters_[index] = status_.parameters[index] = value;
  }
  transport_.force_frame();
}

void RenderThread::reinspect() {
  const std::lock_guard lock(mutex_);
  reinspect_ = true;
}

void RenderThread::take_screenshot() {
  const std::lock_guard lock(mutex_);
  screenshot_ = true;
}

void RenderThread::set_max_fps(std::optional<double> rate) {
  const std::lock_guard lock(mutex_);
  max_fps_ = rate;
}

void RenderThread::show(std::shared_ptr<const Layer> overlay, Size window) {
  const std::lock_guard lock(mutex_);
  overlay_ = std::move(overlay);
  if (std::exchange(size_, window) != window) transport_.force_frame();
  show_ = true;
}

Status RenderThread::status() {
  const std::lock_guard lock(mutex_);
  return status_;
}

bool RenderThread::needs_new_window() {
  const std::lock_guard lock(mutex_);
  return !window_;
}

void RenderThread::take_window(const Window& window) {
  const std::lock_guard lock(mutex_);
  window_ = window.handle();
  changed_.notify_one();
}

bool RenderThread::busy() {
  const std::lock_guard lock(mutex_);
  return job_ != Job::none || load_ || rewind_;
}

std::function<std::unique_ptr<Renderer>()> RenderThread::spare_renderers() {
  if (options_.backend.create_interpreter) return options_.backend.create_interpreter;
  return [this] {
    while (!backend_chosen_ && !ended_) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (!backend_chosen_) throw Error("", "there is no GPU", "");
    const std::lock_guard lock(backend_mutex_);
    return backend_->create_renderer();
  };
}

Outcome RenderThread::supervise() {
  const std::lock_guard lock(mutex_);
  if (fatal_) std::rethrow_exception(fatal_);
  if (renderer_) {
    const double now = steady_seconds();
    if (job_is_unwanted(now - job_start_)) renderer_->cancel();
    watch_progress(now);
  }
  changed_.notify_one();
  return std::exchange(outcome_, {});
}

bool RenderThread::job_is_unwanted(double job_seconds) {
  const bool replaced = load_ || rewind_;
  switch (job_) {
    case Job::sharpen: return replaced || transport_.wants_frame();
    case Job::frame:
    case Job::screenshot: return replaced && job_seconds > kPatienceSeconds;
    // A driver's compiler runs on when it is left, so it gets longer.
    case Job::load: return load_ && job_seconds > kStuckSeconds;
    default: return false;
  }
}

void RenderThread::watch_progress(double now) {
  const double still_seconds = watch_.look(now, renderer_->progress());
  const double job_seconds = job_ == Job::none ? 0 : now - job_start_;
  const bool stuck = still_seconds > kStuckSeconds;
  const bool slow_start = status_.area.area() == 0 && job_seconds > kSlowStartSeconds;
  status_.gpu_can_show = status_.on_gpu && !stuck && !slow_start;
  if (!stuck) {
    status_.stuck_pass.clear();
  } else if (std::exchange(status_.stuck_pass, watch_.pass()) != watch_.pass()) {
    print_message("pass '" + watch_.pass() + "' seems stuck, perhaps in an endless loop");
  }

  if (still_seconds > vulkan::kStuckGpuSeconds) {
    leave_stuck_gpu("the GPU is stuck in pass '" + watch_.pass() + "'");
  } else if (job_ == Job::load && !load_ && job_seconds > kStuckCompilerSeconds) {
    leave_stuck_gpu("the GPU's driver is stuck compiling the shader");
  }
}

void RenderThread::leave_stuck_gpu(std::string why) {
  // Nothing can stop a GPU, so even a user who demands one needs the interpreter to see the next version.
  const bool may_leave = options_.backend.kind == BackendKind::automatic || load_;
  if (!status_.on_gpu || !may_leave || !options_.backend.create_interpreter) return;
  why_gpu_is_left_ = std::move(why);
  renderer_->cancel();
}

void RenderThread::run() {
  try {
    // Here, since a driver may take its time. Where the choice falls at first is for the terminal alone.
    backend_.emplace(for_a_window(options_.backend),
                     [this](const std::string& text) { backend_chosen_ ? notify_(text) : print_message(text); });
    backend_chosen_ = true;
    for (bool again = true; again;) {
      try {
        serve();
        again = false;
      } catch (const vulkan::GpuFailure& failure) {
        if (!fall_back(failure.cause())) throw;
        again = window_ != nullptr;
      }
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    fatal_ = std::current_exception();
  }
  Window::wake();
  ended_ = true;
}

bool RenderThread::fall_back(const std::string& cause) {
  std::unique_lock lock(mutex_);
  const bool stuck = !std::exchange(why_gpu_is_left_, {}).empty();
  watch_.note_pass({});
  if (!load_) load_ = {loading_ ? loading_ : status_.demo, true};
  lock.unlock();
  unsettled_ = false;
  {
    const std::lock_guard choosing(backend_mutex_);
    if (!backend_->fall_back(cause, stuck ? GpuFault::stuck : GpuFault::failed)) {
      if (!stuck) return false;
      notify_(cause + "; going on with the interpreter");
      backend_ =
          Backend({.kind = BackendKind::cpu, .create_interpreter = options_.backend.create_interpreter}, notify_);
    }
  }
  lock.lock();
  window_ = nullptr;
  Window::wake();
  changed_.wait(lock, [this] { return window_ || stop_; });
  return true;
}

void RenderThread::serve() {
  std::unique_ptr<Presenter> swapchain;
  if (backend_->device()) {
    swapchain = create_vulkan_presenter(backend_->device(), window_, options_.present_mode, notify_);
  }
  Presenter& presenter = swapchain ? *swapchain : native_;
  const std::unique_ptr<Renderer> renderer = backend_->create_renderer();
  const auto note_pass = [this](const std::string& name) {
    const std::lock_guard lock(mutex_);
    watch_.note_pass(name);
  };
  Stage stage(*renderer, presenter,
              {.options = options_,
               .transport = transport_,
               .adaptive = !options_.scale,
               .on_gpu = swapchain != nullptr,
               .on_pass = note_pass,
               .create_inspector = create_inspector_});

  // The window's thread may cancel the renderer only while it lives.
  const auto withdraw = [this](Renderer*) {
    const std::lock_guard lock(mutex_);
    renderer_ = nullptr;
  };
  const std::unique_ptr<Renderer, decltype(withdraw)> offered(renderer.get(), withdraw);
  {
    const std::lock_guard lock(mutex_);
    renderer_ = renderer.get();
    status_.renderer = renderer->description();
    status_.gpu_can_show = status_.on_gpu = swapchain != nullptr;
  }
  Window::wake();

  for (Job job; (job = wait_for_job(stage, *renderer)) != Job::none;) {
    try {
      perform(job, stage, presenter);
    } catch (const Cancelled&) {
      unsettled_ = true;
      if (job == Job::frame) transport_.force_frame();
    } catch (const vulkan::GpuFailure&) {
      throw;
    } catch (const Error& error) {
      fail(error, job, stage);
    } catch (const std::bad_alloc&) {
      fail({"", "there is not enough memory for this demo", "try a smaller window"}, job, stage);
    }
    if (job != Job::show) publish(stage);
  }
}

RenderThread::Job RenderThread::wait_for_job(Stage& stage, Renderer& renderer) {
  std::unique_lock lock(mutex_);
  job_ = Job::none;
  while (!stop_) {
    if (!why_gpu_is_left_.empty()) throw vulkan::GpuFailure(why_gpu_is_left_);
    job_ = due_job(stage);
    if (job_ != Job::none) {
      job_start_ = steady_seconds();
      renderer.resume();
      break;
    }
    const double now = steady_seconds();
    double until = now + 60;
    if (wants_frame(stage)) until = next_frame_at_;
    if (show_ && status_.on_gpu) until = std::min(until, next_show_at_);
    changed_.wait_for(lock, std::chrono::duration<double>(std::max(until - now, 0.0)));
  }
  return job_;
}

bool RenderThread::wants_frame(Stage& stage) {
  return stage.playback() && (!options_.frames || status_.frames_drawn < *options_.frames) && transport_.wants_frame();
}

RenderThread::Job RenderThread::due_job(Stage& stage) {
  // Nothing else would notice if the last frame never ended.
  const bool frames_go_on = !load_ && !rewind_ && !screenshot_ && wants_frame(stage);
  if (unsettled_ || (stage.in_flight() && !frames_go_on)) return Job::settle;
  if (load_) return Job::load;
  const double now = steady_seconds();
  const bool has_demo = stage.playback() != nullptr;
  if (std::exchange(rewind_, false) && has_demo) return Job::rewind;
  if (stage.area().area() > 0 && std::exchange(screenshot_, false)) return Job::screenshot;
  if (show_ && status_.on_gpu && now >= next_show_at_) return Job::show;

  const bool wanted = wants_frame(stage);
  if (wanted && now >= next_frame_at_) return Job::frame;
  if (std::exchange(reinspect_, false) && has_demo) return Job::reinspect;
  if (wanted) return Job::none;
  meter_.interrupt();
  return has_demo && stage.coarse() && transport_.paused() && !transport_.wants_frame() ? Job::sharpen : Job::none;
}

void RenderThread::perform(Job job, Stage& stage, Presenter& presenter) {
  switch (job) {
    case Job::settle:
      stage.settle();
      unsettled_ = false;
      break;
    case Job::load: perform_load(stage); break;
    case Job::rewind: stage.rewind(); break;
    case Job::frame: perform_frame(stage); break;
    case Job::reinspect: stage.reinspect(); break;
    case Job::sharpen: stage.sharpen(); break;
    case Job::screenshot: {
      Picture picture = stage.screenshot();
      const std::lock_guard lock(mutex_);
      outcome_.screenshot = std::move(picture);
      break;
    }
    case Job::show: perform_show(stage, presenter); break;
    case Job::none: break;
  }
}

void RenderThread::perform_load(Stage& stage) {
  std::unique_lock lock(mutex_);
  const Load load = *std::exchange(load_, {});
  const Size size = size_;
  // After a change of back end, the sliders stay where they were.
  const bool moved = !stage.playback() && load.keep_state && load.demo == status_.demo;
  const std::vector<Vec4> parameters = moved ? status_.parameters : std::vector<Vec4>();
  if (!load.keep_state) {
    status_.area = {};
    status_.rate = 0;
    meter_ = RateMeter();
  }
  lock.unlock();

  loading_ = load.demo;
  if (!load.demo || !load.keep_state) {
    stage.unload();
    transport_.reset();
  }
  if (stage.playback()) {
    stage.replace(load.demo);
  } else if (load.demo) {
    stage.load(load.demo, size);
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    stage.playback()->set_parameter(static_cast<int>(i), parameters[i]);
  }
  loading_.reset();
  transport_.force_frame();
  next_frame_at_ = 0;

  lock.lock();
  status_.demo = load.demo;
  status_.parameters.resize(load.demo ? load.demo->scene.parameters.size() : 0);
  for (std::size_t i = 0; i < status_.parameters.size(); ++i) {
    status_.parameters[i] = stage.playback()->parameter(static_cast<int>(i));
  }
  parameters_.clear();
  screenshot_ = screenshot_ && load.demo;
  show_ = show_ || !load.demo;
}

double RenderThread::frame_interval() const {
  if (max_fps_) return 1 / *max_fps_;
  // A real GPU's swapchain sets the pace, and the other present modes ask for none. Otherwise nothing would, and frames
  // beyond the monitor's rate only make heat.
  const auto& device = backend_->device();
  const bool left_to_swapchain =
      device && (!device->gpu().is_software() || options_.present_mode != VK_PRESENT_MODE_FIFO_KHR);
  return left_to_swapchain ? 0 : 1.0 / refresh_rate_;
}

void RenderThread::perform_frame(Stage& stage) {
  std::unique_lock lock(mutex_);
  for (const auto& [index, value] : std::exchange(parameters_, {})) stage.playback()->set_parameter(index, value);
  const double interval = frame_interval();
  const Size size = size_;
  reinspect_ = false;
  lock.unlock();

  const double start = steady_seconds();
  next_frame_at_ = start - next_frame_at_ < interval ? next_frame_at_ + interval : start + interval;
  const FrameTime time = stage.draw_frame(size);
  meter_.count(steady_seconds());

  lock.lock();
  status_.frame = time.frame;
  status_.rate = meter_.rate();
  ++status_.frames_drawn;
}

void RenderThread::perform_show(Stage& stage, Presenter& presenter) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Layer> overlay = overlay_;
  const Size size = size_;
  show_ = false;
  lock.unlock();

  // Nothing could cancel these two waits for the frame: that for a new swapchain, and a software driver's in
  // presenting.
  if (size != shown_size_ || backend_->device()->gpu().is_software()) stage.settle();
  const bool shown = presenter.show(overlay, size);
  shown_size_ = shown ? size : Size{};
  const bool playing = stage.playback() && transport_.wants_frame();
  next_show_at_ = steady_seconds() + (playing ? kShowIntervalWhilePlaying : shown ? kShowInterval : kShowRetryInterval);

  lock.lock();
  show_ = show_ || !shown;
}

void RenderThread::fail(const Error& error, Job job, Stage& stage) {
  loading_.reset();
  if (job != Job::load) stage.unload();
  const std::lock_guard lock(mutex_);
  watch_.note_pass({});
  if (!load_) outcome_.failure = error;
  if (!stage.playback()) {
    status_.demo.reset();
    status_.parameters.clear();
    show_ = true;
  }
}

void RenderThread::publish(Stage& stage) {
  const std::lock_guard lock(mutex_);
  if (stage.area().area() > 0 && !unsettled_) {
    status_.canvas = stage.playback()->size();
    status_.area = stage.area();
    show_ = true;
    next_show_at_ = 0;
  }
  Window::wake();
}

}  // namespace fragplay::window
