#include "window/render_loop.h"

#include <chrono>
#include <new>
#include <utility>

#include "window/window.h"

namespace fragplay::window {

RenderLoop::RenderLoop(const Setup& setup, Mailbox& mailbox, const Backend& backend, Presenter& presenter)
    : setup_(setup),
      mailbox_(mailbox),
      backend_(backend),
      presenter_(presenter),
      renderer_(backend.create_renderer()),
      watchdog_(*renderer_, [this](const Stall& stall) { on_tick(stall); }),
      stage_(*renderer_, *this,
             {.decoders = setup.options.decoders,
              .transport = setup.transport,
              .scale = setup.options.scale,
              .max_fps = setup.options.max_fps,
              .on_gpu = backend.device() != nullptr,
              .create_inspector = setup.create_inspector}) {
  const std::lock_guard lock(mailbox_.mutex);
  mailbox_.renderer = renderer_.get();
  mailbox_.status.renderer = renderer_->description();
  mailbox_.status.on_gpu = backend.device() != nullptr;
  mailbox_.status.stuck_pass.clear();
  Window::wake();
}

RenderLoop::~RenderLoop() {
  const std::lock_guard lock(mailbox_.mutex);
  mailbox_.renderer = nullptr;
}

void RenderLoop::run() try {
  for (Job job = wait_for_job(); job != Job::none; job = wait_for_job()) {
    has_news_ = job != Job::show;
    attempt(job);
    if (has_news_) publish_frame();
  }
} catch (const vulkan::GpuFailure&) {
  const std::lock_guard lock(mailbox_.mutex);
  if (!mailbox_.commands.has<command::Load>()) {
    mailbox_.commands.push(command::Load{loading_ ? loading_ : mailbox_.status.demo, true});
  }
  throw;
}

Situation RenderLoop::situation() {
  const std::optional<int>& most_frames = setup_.options.frames;
  const bool may_draw = stage_.playback() && (!most_frames || mailbox_.status.frames_drawn < *most_frames);
  const bool time_moves = setup_.transport.wants_frame();
  const double now = steady_seconds();
  return {.on_gpu = backend_.device() != nullptr,
          .has_frame = stage_.area().area() > 0,
          .coarse = stage_.coarse(),
          .in_flight = stage_.in_flight(),
          .cancelled = cancelled_,
          .wants_frame = may_draw && time_moves,
          .at_rest = time_moves ? stage_.still() && !setup_.transport.owes_frame() : setup_.transport.paused(),
          .frame_due_in = next_frame_at_ - now,
          .show_due_in = next_show_at_ - now};
}

Job RenderLoop::wait_for_job() {
  std::unique_lock lock(mailbox_.mutex);
  mailbox_.job = Job::none;
  while (!mailbox_.closed) {
    if (stuck_) throw GpuStuck(*stuck_);
    const Situation now = situation();
    if (!now.wants_frame) meter_.interrupt();
    const Plan plan = plan_next_job(mailbox_.commands, now);
    if (plan.job != Job::none) {
      mailbox_.job = plan.job;
      mailbox_.job_start = steady_seconds();
      renderer_->resume();
      break;
    }
    if (plan.wait) {
      mailbox_.changed.wait_for(lock, std::chrono::duration<double>(*plan.wait));
    } else {
      mailbox_.changed.wait(lock);
    }
  }
  return mailbox_.job;
}

void RenderLoop::attempt(Job job) {
  try {
    perform(job);
  } catch (const Cancelled&) {
    cancelled_ = true;
    if (job == Job::frame) setup_.transport.force_frame();
  } catch (const vulkan::GpuFailure&) {
    throw;
  } catch (const Error& error) {
    report_failure(error, job);
  } catch (const std::bad_alloc&) {
    report_failure({"", "there is not enough memory for this demo", "try a smaller window"}, job);
  }
}

void RenderLoop::perform(Job job) {
  switch (job) {
    case Job::settle:
      stage_.settle();
      cancelled_ = false;
      break;
    case Job::load: load(); break;
    case Job::rewind: rewind(); break;
    case Job::screenshot: take_screenshot(); break;
    case Job::show: show(); break;
    case Job::frame: draw_frame(); break;
    case Job::reinspect:
      mailbox_.acknowledge<command::Reinspect>();
      stage_.reinspect();
      break;
    case Job::sharpen: stage_.sharpen(); break;
    case Job::none: break;
  }
}

void RenderLoop::load() {
  std::unique_lock lock(mailbox_.mutex);
  Status& status = mailbox_.status;
  const auto [demo, keep_state] = *mailbox_.commands.take<command::Load>();
  const Size size = mailbox_.window_size;
  // After a change of back end, the sliders stay where they were.
  const bool changed_back_end = !stage_.playback() && keep_state && demo == status.demo;
  const std::vector<Vec4> parameters = changed_back_end ? status.parameters : std::vector<Vec4>();
  const std::bitset<kMaxParameters> is_set = status.is_set;
  const std::int64_t slot = status.slot.number;
  if (!keep_state || !stage_.playback()) status.preference = Preference::speed;
  if (!keep_state) {
    status.area = {};
    status.preference_matters = false;
    status.rate = 0;
    meter_ = RateMeter();
  }
  lock.unlock();

  loading_ = demo;
  watchdog_.note_loading();
  if (!demo || !keep_state) {
    stage_.unload();
    setup_.transport.reset();
  }
  if (stage_.playback()) {
    stage_.replace(demo);
  } else if (demo) {
    stage_.load(demo, size);
  }
  for (int index = 0; index < std::ssize(parameters) && stage_.playback()->slot().number == slot; ++index) {
    if (is_set[index]) stage_.playback()->lead().set_parameter(index, parameters[index]);
  }
  watchdog_.note_idle();
  loading_.reset();
  setup_.transport.force_frame();
  next_frame_at_ = 0;

  lock.lock();
  publish_demo(demo);
}

void RenderLoop::publish_demo(const std::shared_ptr<const Demo>& demo) {
  Status& status = mailbox_.status;
  status.demo = demo;
  status.lead = nullptr;
  status.parameters.clear();
  if (demo) publish_scene();
  mailbox_.commands.drop<command::SetParameter>();
  if (demo) return;
  mailbox_.commands.drop<command::Screenshot>();
  mailbox_.commands.push(command::Show{});
}

void RenderLoop::publish_scene() {
  Status& status = mailbox_.status;
  const Playback& lead = stage_.playback()->lead();
  status.slot = stage_.playback()->slot();
  if (status.lead != lead.shared_demo()) {
    status.lead = lead.shared_demo();
    mailbox_.commands.drop<command::SetParameter>();  // They were meant for the scene before.
  }
  // With a change still waiting, the status has newer values than the frame.
  if (mailbox_.commands.has<command::SetParameter>()) return;
  status.parameters.resize(lead.demo().scene.parameters.size());
  for (int index = 0; index < std::ssize(status.parameters); ++index) {
    status.parameters[index] = lead.parameter(index);
    status.is_set[index] = lead.is_set(index);
  }
}

double RenderLoop::frame_interval() const {
  if (mailbox_.max_fps) return 1 / *mailbox_.max_fps;
  // A real GPU's swapchain sets the pace, and the other present modes ask for none. Otherwise nothing would, and frames
  // beyond the monitor's rate only make heat.
  const auto& device = backend_.device();
  const bool left_to_swapchain =
      device && (!device->gpu().is_software() || setup_.options.present_mode != VK_PRESENT_MODE_FIFO_KHR);
  return left_to_swapchain ? 0 : 1.0 / setup_.refresh_rate;
}

void RenderLoop::rewind() {
  std::unique_lock lock(mailbox_.mutex);
  mailbox_.commands.drop<command::Rewind>();
  const Preference preference = mailbox_.status.preference;
  lock.unlock();
  stage_.rewind(preference);
}

void RenderLoop::draw_frame() {
  std::unique_lock lock(mailbox_.mutex);
  while (const auto change = mailbox_.commands.take<command::SetParameter>()) {
    stage_.playback()->lead().set_parameter(change->index, change->value);
  }
  const bool asked_to_inspect = mailbox_.commands.take<command::Reinspect>().has_value();
  next_frame_at_ = next_frame_time(next_frame_at_, steady_seconds(), frame_interval());
  const Size size = mailbox_.window_size;
  lock.unlock();

  const FrameTime time = stage_.draw_frame(size);
  if (stage_.unchanged() && asked_to_inspect) stage_.reinspect();  // A frame that is drawn is inspected anyway.
  has_news_ = !stage_.unchanged() || asked_to_inspect;
  meter_.count(steady_seconds());

  lock.lock();
  // No swapchain paces a frame that is not shown.
  if (!has_news_ && frame_interval() == 0) next_frame_at_ = steady_seconds() + 1.0 / setup_.refresh_rate;
  publish_scene();
  mailbox_.status.frame = time.frame;
  mailbox_.status.rate = meter_.rate();
  if (++mailbox_.status.frames_drawn == setup_.options.frames) Window::wake();
}

void RenderLoop::take_screenshot() {
  mailbox_.acknowledge<command::Screenshot>();
  Picture picture;
  read_picture(*renderer_, stage_.screenshot(), picture);
  const std::lock_guard lock(mailbox_.mutex);
  mailbox_.news.screenshot = std::move(picture);
}

void RenderLoop::show() {
  std::unique_lock lock(mailbox_.mutex);
  mailbox_.commands.drop<command::Show>();
  const std::shared_ptr<const Layer> overlay = mailbox_.overlay;
  const Size size = mailbox_.window_size;
  lock.unlock();

  // Nothing could cancel these two waits for the frame: that for a new swapchain, and a software driver's in
  // presenting.
  if (size != shown_size_ || backend_.device()->gpu().is_software()) stage_.settle();
  const bool shown = presenter_.show(overlay, size);
  shown_size_ = shown ? size : Size{};
  const bool playing = stage_.playback() && setup_.transport.wants_frame() && !stage_.still();
  next_show_at_ = steady_seconds() + show_interval(playing, shown);

  lock.lock();
  if (!shown) mailbox_.commands.push(command::Show{});
}

void RenderLoop::report_failure(const Error& error, Job job) {
  loading_.reset();
  if (job != Job::load) stage_.unload();
  watchdog_.note_idle();
  const std::lock_guard lock(mailbox_.mutex);
  if (!mailbox_.commands.has<command::Load>()) mailbox_.news.failure = error;
  if (!stage_.playback()) publish_demo(nullptr);
}

void RenderLoop::publish_frame() {
  const std::lock_guard lock(mailbox_.mutex);
  if (stage_.area().area() > 0 && !cancelled_) {
    mailbox_.status.canvas = stage_.playback()->size();
    mailbox_.status.area = stage_.area();
    mailbox_.status.share = stage_.share();
    mailbox_.status.preference_matters = stage_.preference_matters();
    mailbox_.commands.push(command::Show{});
    next_show_at_ = 0;
  }
  Window::wake();
}

void RenderLoop::on_tick(const Stall& stall) {
  const std::lock_guard lock(mailbox_.mutex);
  const std::string stuck_pass = seems_stuck(stall) ? stall.pass : "";
  if (stuck_pass != mailbox_.status.stuck_pass) {
    if (!stuck_pass.empty()) print_message("pass '" + stuck_pass + "' seems stuck, perhaps in an endless loop");
    mailbox_.status.stuck_pass = stuck_pass;
    Window::wake();
  }

  const std::optional<GpuFault> fault = gpu_fault_of(stall, mailbox_.commands);
  if (!fault || !backend_.can_fall_back(*fault)) return;
  const bool compiling = stall.activity == Stall::Activity::loading;
  stuck_.emplace(
      compiling ? "the GPU's driver is stuck compiling the shader" : "the GPU is stuck in pass '" + stall.pass + "'",
      *fault);
  renderer_->cancel();
}

}  // namespace fragplay::window
