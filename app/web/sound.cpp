#include "sound.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fragplay::web {
namespace {

constexpr double kQueuedSeconds = 1;    // which outlast a slow frame or the loading of a scene
constexpr double kStartSeconds = 0.03;  // for the first piece to reach the browser's audio thread
constexpr double kJumpSeconds = 0.1;    // A clock that has strayed further has been set.

double seconds_of(std::int64_t samples) { return static_cast<double>(samples) / kSampleRate; }

}  // namespace

void Sound::unlock() {
  if (context_.isNull()) {
    // At another rate each piece would be resampled by itself, and click at its ends.
    val options = val::object();
    options.set("sampleRate", kSampleRate);
    context_ = val::global("AudioContext").new_(options);
  }
  context_.call<val>("resume");
}

bool Sound::is_unlocked() const { return !context_.isNull() && context_["state"] == val("running"); }

void Sound::stop() {
  if (std::exchange(position_, std::nullopt)) outlet_.call<void>("disconnect");
}

void Sound::keep_up(Synthesiser& synthesiser) {
  if (!transport_.running() || !is_unlocked()) return stop();
  if (position_) follow_device();
  if (!position_) start(synthesiser);
  // One piece a frame, unless frames are too rare for that.
  const auto queued = [this] { return origin_ + seconds_of(*position_) - device_seconds(); };
  if (queued() < kQueuedSeconds) queue(synthesiser);
  if (queued() < kQueuedSeconds / 2) queue(synthesiser);
}

// Small steps average out the device's periods, and never show in the picture.
void Sound::follow_device() {
  constexpr double kGain = 0.02;
  constexpr double kLargestStep = 0.002;
  const double latency = context_["outputLatency"].isNumber() ? context_["outputLatency"].as<double>() : 0;
  const double sent = device_seconds() - origin_;
  const double lead = sent - latency - transport_.seconds();
  const bool ran_dry = sent > seconds_of(*position_);
  if (ran_dry || lead > kJumpSeconds || lead < -kJumpSeconds - kStartSeconds - latency) return stop();
  transport_.nudge(std::clamp(kGain * lead, -kLargestStep, kLargestStep));
}

void Sound::start(Synthesiser& synthesiser) {
  // The first samples may have to wait for a shader to compile.
  std::array<std::int16_t, 2> pair{};
  synthesiser.compute(std::llround(transport_.seconds() * kSampleRate), pair);
  // Starting a moment late is better than losing the attack of the first note.
  const double now = transport_.seconds();
  position_ = now >= 0 && now < kJumpSeconds / 2 ? 0 : std::llround(now * kSampleRate);
  origin_ = seconds_of(std::llround((device_seconds() + kStartSeconds) * kSampleRate) - *position_);
  outlet_ = context_.call<val>("createGain");
  outlet_.call<val>("connect", context_["destination"]);
}

void Sound::queue(Synthesiser& synthesiser) {
  // Up to the end of a chunk, so that a Sound pass is drawn once.
  const auto count = static_cast<int>(kSoundChunkSamples - std::max<std::int64_t>(*position_, 0) % kSoundChunkSamples);
  std::vector<std::int16_t> pairs(2 * count);
  synthesiser.compute(*position_, pairs);
  const val buffer = context_.call<val>("createBuffer", 2, count, kSampleRate);
  std::vector<float> side(count);
  for (int channel = 0; channel < 2; ++channel) {
    for (int index = 0; index < count; ++index) side[index] = static_cast<float>(pairs[2 * index + channel]) / 32768;
    buffer.call<void>("copyToChannel", emscripten::typed_memory_view(side.size(), side.data()), channel);
  }
  val source = context_.call<val>("createBufferSource");
  source.set("buffer", buffer);
  source.call<val>("connect", outlet_);
  const double due = origin_ + seconds_of(*position_);
  source.call<void>("start", due, std::max(device_seconds() - due, 0.0));  // What is late is left out.
  *position_ += count;
}

}  // namespace fragplay::web
