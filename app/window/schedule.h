#pragma once

#include <cstdint>
#include <optional>

#include "backend/backend.h"
#include "backend/watchdog.h"
#include "window/command_queue.h"

// What the render thread does, and when. These functions read no clock and change nothing. Times are in seconds.
namespace fragplay::window {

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

struct Situation {
  bool on_gpu = false;
  bool has_frame = false;
  bool coarse = false;     // the last frame was a draft, or less than full size
  bool in_flight = false;  // the GPU may still be drawing it
  bool cancelled = false;  // a draw that was cut short may still be running
  bool wants_frame = false;
  bool at_rest = false;  // paused or still, with nothing new to show
  // From now; they may have passed.
  double frame_due_in = 0;
  double show_due_in = 0;
};

struct Plan {
  Job job = Job::none;
  std::optional<double> wait;  // with no job: when one falls due, unless it takes a command

  bool operator==(const Plan&) const = default;
};
[[nodiscard]] Plan plan_next_job(const CommandQueue& commands, const Situation& situation);

// When the next frame is due, after one that was due at `due` and began at `start`.
[[nodiscard]] double next_frame_time(double due, double start, double interval);
// How soon after one showing there may be another that brings no new frame.
[[nodiscard]] double show_interval(bool playing, bool shown);

// Whether a job that has run for `seconds` is to be cut short.
[[nodiscard]] bool is_unwanted(Job job, double seconds, const CommandQueue& commands, bool owes_frame);

// Whether the user is to be told of it.
[[nodiscard]] bool seems_stuck(const Stall& stall);
// What it says of a GPU, if that is to be left.
[[nodiscard]] std::optional<GpuFault> gpu_fault_of(const Stall& stall, const CommandQueue& commands);

}  // namespace fragplay::window
