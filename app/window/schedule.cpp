#include "window/schedule.h"

namespace fragplay::window {
namespace {

constexpr double kPatienceSeconds = 0.06;  // a frame that is no longer wanted may take this long to end by itself
constexpr double kStuckSeconds = 2;
constexpr double kStuckCompilerSeconds = 30;  // a driver may well take a third of that over a large shader

bool demo_is_replaced(const CommandQueue& commands) {
  return commands.has<command::Load>() || commands.has<command::Rewind>();
}

}  // namespace

Plan plan_next_job(const CommandQueue& commands, const Situation& situation) {
  const bool sharpens = situation.coarse && situation.at_rest;
  const bool wants_frame = situation.wants_frame && !sharpens;
  // Unless another frame follows, nothing would notice if the last one never ended.
  const bool frames_go_on = wants_frame && !demo_is_replaced(commands) && !commands.has<command::Screenshot>();
  if (situation.cancelled || (situation.in_flight && !frames_go_on)) return {Job::settle};
  if (commands.has<command::Load>()) return {Job::load};
  if (commands.has<command::Rewind>()) return {Job::rewind};
  if (commands.has<command::Screenshot>() && situation.has_frame) return {Job::screenshot};

  const bool wants_show = commands.has<command::Show>() && situation.on_gpu;
  if (wants_show && situation.show_due_in <= 0) return {Job::show};
  if (wants_frame && situation.frame_due_in <= 0) return {Job::frame};
  if (commands.has<command::Reinspect>()) return {Job::reinspect};
  if (sharpens) return {Job::sharpen};

  Plan waiting;
  if (wants_frame) waiting.wait = situation.frame_due_in;
  if (wants_show) waiting.wait = std::min(situation.show_due_in, waiting.wait.value_or(situation.show_due_in));
  return waiting;
}

double next_frame_time(double due, double start, double interval) {
  // A frame that is a little late keeps the beat, but frames that were missed are not made up for.
  return (start - due < interval ? due : start) + interval;
}

double show_interval(bool playing, bool shown) {
  constexpr double kWhilePlaying = 0.03;  // so that the overlay waits for a frame, and uses up no refresh
  constexpr double kInAPause = 0.004;
  constexpr double kForARetry = 0.02;
  if (playing) return kWhilePlaying;
  return shown ? kInAPause : kForARetry;
}

bool is_unwanted(Job job, double seconds, const CommandQueue& commands, bool owes_frame) {
  switch (job) {
    case Job::sharpen: return demo_is_replaced(commands) || owes_frame;
    case Job::frame:
    case Job::screenshot: return demo_is_replaced(commands) && seconds > kPatienceSeconds;
    // A driver's compiler runs on when it is left, so it gets longer.
    case Job::load: return commands.has<command::Load>() && seconds > kStuckSeconds;
    default: return false;
  }
}

bool seems_stuck(const Stall& stall) {
  return stall.activity == Stall::Activity::drawing && stall.seconds > kStuckSeconds;
}

std::optional<GpuFault> gpu_fault_of(const Stall& stall, const CommandQueue& commands) {
  const bool replaced = commands.has<command::Load>();
  if (stall.activity == Stall::Activity::drawing && stall.seconds > kStuckGpuSeconds) {
    return replaced ? GpuFault::stuck_and_replaced : GpuFault::stuck;
  }
  // A compiler can be left behind, so the next version may stay on the GPU.
  if (stall.activity == Stall::Activity::loading && stall.seconds > kStuckCompilerSeconds && !replaced) {
    return GpuFault::stuck;
  }
  return std::nullopt;
}

}  // namespace fragplay::window
