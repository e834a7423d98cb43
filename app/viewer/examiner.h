#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "debug/profile.h"
#include "debug/trace.h"

namespace fragplay::viewer {

// What is to be found out about one pass of a demo.
struct Subject {
  std::weak_ptr<const Demo> demo;
  int pass = 0;
  std::optional<Pixel> pixel;  // to trace
  bool is_timed = false;

  [[nodiscard]] bool is_about(const std::shared_ptr<const Demo>& other, int other_pass) const {
    return demo.lock() == other && pass == other_pass;
  }
  bool operator==(const Subject& other) const {
    return is_about(other.demo.lock(), other.pass) && pixel == other.pixel && is_timed == other.is_timed;
  }
};

struct Findings {
  Subject subject;
  Uniforms frame;
  std::shared_ptr<const compiler::LinedPass> source;  // with a pixel, if the demo has one
  std::optional<debug::PixelTrace> trace;
  bool inputs_are_outdated = false;
  std::optional<debug::TileTimes> tiles;
  std::vector<double> line_seconds;  // with a trace and tiles
  std::string failure;
};

// Runs the debugger and the profiler on a thread of its own, which starts with the first request. Any thread may call
// it.
class Examiner {
 public:
  Examiner() = default;
  Examiner(const Examiner&) = delete;
  Examiner& operator=(const Examiner&) = delete;
  ~Examiner() { dismiss(); }

  // Takes the place of any request before it.
  void examine(Subject subject, debug::CapturedDraw draw);
  void dismiss();

  [[nodiscard]] bool is_busy();
  // After each request it rests for longer than that took, to leave the cores to a demo that plays on.
  [[nodiscard]] bool is_rested();
  // The latest, or null.
  [[nodiscard]] std::shared_ptr<const Findings> findings();

 private:
  struct Request {
    Subject subject;
    debug::CapturedDraw draw;
    std::stop_token stop;
  };

  void run(const std::stop_token& end);
  static void find_out(const Request& request, const Demo& demo, Findings& findings);

  std::mutex mutex_;
  std::condition_variable_any has_request_;
  std::optional<Request> request_;
  std::stop_source stop_;  // of the latest request
  std::shared_ptr<const Findings> findings_;
  bool is_busy_ = false;
  double rested_at_ = 0;
  std::jthread thread_;
};

}  // namespace fragplay::viewer
