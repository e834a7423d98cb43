#include "window/sound_output.h"

#include <array>
#include <chrono>
#include <utility>

namespace fragplay::window {
namespace {

constexpr int kPieceSamples = 512;
// How far the sound may stray from the clock before it is put right. Devices drift, and threads run late.
constexpr double kLagSeconds = 0.06;
constexpr double kLeadSeconds = 0.1;
constexpr double kUntilWoken = 60;  // in seconds, as a time to wait

std::int64_t sample_at(double seconds) { return static_cast<std::int64_t>(seconds * kSampleRate); }

}  // namespace

SoundOutput::SoundOutput(Transport& transport, RendererFactory create_renderer, std::optional<Vec4> date, Notify notify)
    : transport_(transport), create_renderer_(std::move(create_renderer)), date_(date), notify_(std::move(notify)) {
  thread_ = std::thread([this] {
    try {
      run();
    } catch (const std::exception& error) {
      notify_(std::string("playing without sound: ") + error.what());
    }
    const std::lock_guard lock(mutex_);
    stop_ = true;
  });
}

SoundOutput::~SoundOutput() {
  {
    const std::lock_guard lock(mutex_);
    stop_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void SoundOutput::set_demo(std::shared_ptr<const Demo> demo) {
  const std::lock_guard lock(mutex_);
  next_demo_ = std::move(demo);
  changed_.notify_one();
}

bool SoundOutput::ready() {
  const std::lock_guard lock(mutex_);
  return stop_ || (ready_ && !next_demo_);
}

void SoundOutput::update(bool muted) {
  const std::lock_guard lock(mutex_);
  muted_ = muted;
  changed_.notify_one();
}

void SoundOutput::run() {
  AudioDevice device;
  std::unique_ptr<Soundtrack> track;
  std::unique_lock lock(mutex_);
  while (!stop_) {
    const auto demo = std::exchange(next_demo_, {});
    const bool muted = muted_;
    const bool was_ready = ready_ = ready_ && !demo;
    lock.unlock();

    if (demo) {
      device.stop();
      position_.reset();
      track = *demo ? std::make_unique<Soundtrack>(*demo, create_renderer_, date_.value_or(local_date()), notify_)
                    : nullptr;
    }
    const bool ready = was_ready || !track || track->prepare(sample_at(transport_.seconds())) || transport_.running();
    const double rest = !ready ? 0.01 : track ? play(device, *track, muted) : kUntilWoken;

    lock.lock();
    ready_ = ready;
    if (rest > 0 && !stop_ && !next_demo_) changed_.wait_for(lock, std::chrono::duration<double>(rest));
  }
  device.stop();
}

double SoundOutput::play(AudioDevice& device, Soundtrack& track, bool muted) {
  const bool running = transport_.running();
  const double now = transport_.seconds();
  const double lead = position_ ? static_cast<double>(*position_) / kSampleRate - now : 0;
  const double excess = lead - device.latency();
  if (muted || !running || lead < -kLagSeconds || excess > 2 * kLeadSeconds) {
    device.stop();
    position_.reset();
  }
  if (muted) return kUntilWoken;
  if (!running) {
    track.prepare(sample_at(now));
    return transport_.wants_frame() ? 0.005 : kUntilWoken;  // the first frame starts the clock
  }
  if (position_ && excess > kLeadSeconds) return excess - kLeadSeconds / 2;

  // Starting a moment late is better than losing the attack of the first note.
  if (!position_) position_ = now >= 0 && now < kLagSeconds / 2 ? 0 : sample_at(now);
  std::array<std::int16_t, 2 * kPieceSamples> piece{};
  track.mix(*position_, piece);
  device.write(piece);
  *position_ += kPieceSamples;
  return 0;
}

}  // namespace fragplay::window
