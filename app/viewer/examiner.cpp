#include "viewer/examiner.h"

#include <utility>

#include "playback/clock.h"
#include "viewer/float_image.h"

namespace fragplay::viewer {
namespace {

// Another pixel has the same source, and in the same frame the same times.
void keep_what_holds(const Findings& before, Findings& next) {
  if (!before.subject.is_about(next.subject.demo.lock(), next.subject.pass)) return;
  next.source = before.source;
  if (!next.subject.is_timed || !are_alike(before.frame, next.frame)) return;
  next.tiles = before.tiles;
  next.line_seconds = before.line_seconds;
}

}  // namespace

void Examiner::examine(Subject subject, debug::CapturedDraw draw) {
  const std::lock_guard lock(mutex_);
  std::exchange(stop_, {}).request_stop();
  request_ = {std::move(subject), std::move(draw), stop_.get_token()};
  is_busy_ = true;
  if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& end) { run(end); });
  has_request_.notify_one();
}

void Examiner::dismiss() {
  const std::lock_guard lock(mutex_);
  stop_.request_stop();
  request_.reset();
  findings_.reset();
  is_busy_ = false;
}

bool Examiner::is_busy() {
  const std::lock_guard lock(mutex_);
  return is_busy_;
}

bool Examiner::is_rested() {
  const std::lock_guard lock(mutex_);
  return !is_busy_ && steady_seconds() >= rested_at_;
}

std::shared_ptr<const Findings> Examiner::findings() {
  const std::lock_guard lock(mutex_);
  return findings_;
}

void Examiner::run(const std::stop_token& end) {
  constexpr double kShortestRest = 0.25, kLongestRest = 3;
  std::unique_lock lock(mutex_);
  while (has_request_.wait(lock, end, [this] { return request_.has_value(); })) {
    const Request request = *std::exchange(request_, std::nullopt);
    const auto findings = std::make_shared<Findings>(request.subject, request.draw.uniforms);
    if (findings_) keep_what_holds(*findings_, *findings);
    lock.unlock();

    const double start = steady_seconds();
    try {
      if (const auto demo = request.subject.demo.lock()) find_out(request, *demo, *findings);
    } catch (const std::exception& error) {
      findings->failure = error.what();
    }

    lock.lock();
    if (request.stop.stop_requested()) continue;
    findings_ = findings;
    is_busy_ = false;
    rested_at_ = steady_seconds() + std::clamp(2 * (steady_seconds() - start), kShortestRest, kLongestRest);
  }
}

void Examiner::find_out(const Request& request, const Demo& demo, Findings& findings) {
  constexpr double kSamplingSeconds = 0.3;
  const auto& [subject, draw, stop] = request;
  const debug::ReplayOptions options{.stop = stop};
  if (subject.is_timed && !findings.tiles)
    findings.tiles = debug::time_tiles(demo.modules[subject.pass], draw, options);
  if (!subject.pixel || !demo.source) return;
  if (!findings.source) {
    findings.source = std::make_shared<compiler::LinedPass>(compiler::compile_with_lines(*demo.source, subject.pass));
  }
  findings.inputs_are_outdated = draw.is_outdated;
  findings.trace = debug::trace_pixel(*findings.source, draw, *subject.pixel, options);
  if (subject.is_timed && findings.line_seconds.empty()) {
    findings.line_seconds = debug::time_lines(*findings.source, draw, kSamplingSeconds, options);
  }
}

}  // namespace fragplay::viewer
