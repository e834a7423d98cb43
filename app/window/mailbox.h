#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>

#include "playback/running_order.h"
#include "stage/scale_governor.h"
#include "window/picture.h"
#include "window/schedule.h"

struct GLFWwindow;

namespace fragplay::window {

struct Status {
  std::shared_ptr<const Demo> demo;  // what is playing; null for nothing
  // The scene that leads, and its place; for all but a show, that is the demo itself.
  std::shared_ptr<const Demo> lead;
  Slot slot;
  std::vector<Vec4> parameters;        // the lead's
  std::bitset<kMaxParameters> is_set;  // those that the user has moved, and that follow no keyframes now
  std::string renderer;
  bool on_gpu = false;
  bool gpu_can_show = false;  // not while it is stuck, or long at the first frame
  Size canvas;                // iResolution
  Size area;                  // how many texels the Image pass drew; empty until a demo's first frame
  double share = 1;           // below 1 if that was a draft
  Preference preference = Preference::speed;
  bool preference_matters = false;
  int frame = 0;
  int frames_drawn = 0;
  double rate = 0;         // frames a second, or 0 until that is known
  std::string stuck_pass;  // one that has made no progress for a while
};

// What has happened since it was last asked.
struct News {
  std::optional<Error> failure;  // a demo could not be loaded, or could not go on
  std::optional<Picture> screenshot;
};

// All that passes between the window's thread and the render thread. Hold the mutex to touch its members.
struct Mailbox {
  std::mutex mutex;
  std::condition_variable changed;  // for the render thread to wait on

  // For the render thread.
  CommandQueue commands;
  GLFWwindow* window = nullptr;  // null while the render thread needs a new one
  Size window_size;
  std::shared_ptr<const Layer> overlay = std::make_shared<Layer>();
  std::optional<double> max_fps;
  bool closed = false;

  // From it.
  Status status;
  News news;
  Job job = Job::none;
  double job_start = 0;
  Renderer* renderer = nullptr;  // to cancel that job
  std::exception_ptr fatal;

  // Takes the lock, and removes a command that is now being carried out.
  template <class Kind>
  void acknowledge() {
    const std::lock_guard lock(mutex);
    commands.drop<Kind>();
  }
};

}  // namespace fragplay::window
