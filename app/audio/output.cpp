#include "audio/output.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

namespace fragplay::audio {
namespace {

constexpr int kPieceSamples = 512;
// How far the sound may stray from the clock before it is put right, as after a jump or a thread that ran late.
constexpr double kLagSeconds = 0.06;
constexpr double kLeadSeconds = 0.1;
// Times to wait, in seconds.
constexpr double kUntilWoken = 60;
constexpr double kWhilePreparing = 0.01;
constexpr double kAfterAJump = 0.002;
constexpr int kMostWaits = 10;  // after which a Sound pass that is late begins with silence
// A write that takes this long has waited for the device.
constexpr double kBlockedSeconds = 0.002;

std::int64_t sample_at(double seconds) { return static_cast<std::int64_t>(seconds * kSampleRate); }

}  // namespace

Output::Output(Transport& transport, DeviceFactory open_device, Mixer::Setup setup)
    : transport_(transport), open_device_(std::move(open_device)), setup_(std::move(setup)) {
  thread_ = std::thread([this] {
    try {
      run();
    } catch (const std::exception& error) {
      setup_.notify(std::string("playing without sound: ") + error.what());
    }
    const std::lock_guard lock(mutex_);
    stop_ = true;
  });
}

Output::~Output() {
  {
    const std::lock_guard lock(mutex_);
    stop_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Output::set_demo(std::shared_ptr<const Demo> demo) {
  const std::lock_guard lock(mutex_);
  next_demo_ = std::move(demo);
  changed_.notify_one();
}

bool Output::ready() {
  const std::lock_guard lock(mutex_);
  return stop_ || (ready_ && !next_demo_);
}

void Output::update(bool muted) {
  const std::lock_guard lock(mutex_);
  muted_ = muted;
  changed_.notify_one();
}

void Output::run() {
  const std::unique_ptr<Device> device = open_device_();
  std::unique_ptr<Mixer> mixer;
  std::unique_lock lock(mutex_);
  while (!stop_) {
    const std::optional<std::shared_ptr<const Demo>> new_demo = std::exchange(next_demo_, {});
    const bool muted = muted_;
    if (new_demo) ready_ = false;
    bool ready = ready_;
    lock.unlock();

    if (new_demo) {
      stop_stream(*device);
      mixer = *new_demo ? std::make_unique<Mixer>(*new_demo, transport_.date(), setup_) : nullptr;
    }
    if (!ready) {
      const bool is_prepared = !mixer || mixer->prepare(sample_at(transport_.seconds()));
      ready = is_prepared || transport_.running();
    }
    double wait = kWhilePreparing;
    if (ready) wait = mixer ? play(*device, *mixer, muted) : kUntilWoken;

    lock.lock();
    ready_ = ready;
    if (wait > 0 && !stop_ && !next_demo_) changed_.wait_for(lock, std::chrono::duration<double>(wait));
  }
  stop_stream(*device);
}

// Only a stream that flows is stopped: PulseAudio's plugin for ALSA makes a new one each time.
void Output::stop_stream(Device& device) {
  if (std::exchange(position_, std::nullopt)) device.stop();
}

double Output::play(Device& device, Mixer& mixer, bool muted) {
  const bool running = transport_.running();
  const double now = transport_.seconds();
  const double lead = position_ ? static_cast<double>(*position_) / kSampleRate - now : 0;
  const double excess = lead - device.latency();
  if (muted || !running || lead < -kLagSeconds || excess > 2 * kLeadSeconds) stop_stream(device);
  if (muted) return kUntilWoken;
  if (!running) {
    mixer.prepare(sample_at(now));
    return transport_.wants_frame() ? 0.005 : kUntilWoken;  // the first frame starts the clock
  }
  if (position_ && excess > kLeadSeconds) return excess - kLeadSeconds / 2;

  // Starting a moment late is better than losing the attack of the first note.
  if (!position_) {
    const std::int64_t first = now >= 0 && now < kLagSeconds / 2 ? 0 : sample_at(now);
    if (!mixer.prepare(first) && ++waits_ < kMostWaits) return kAfterAJump;
    waits_ = 0;
    position_ = first;
    device.start();
  }
  std::array<std::int16_t, 2 * kPieceSamples> piece{};
  mixer.mix(*position_, piece);
  const double began = steady_seconds();
  device.write(piece);
  *position_ += kPieceSamples;
  if (steady_seconds() - began > kBlockedSeconds) follow(device);
  return 0;
}

// A device that has made us wait is full, so what is heard now is known. Small steps average out its periods, and never
// show in the picture.
void Output::follow(const Device& device) {
  constexpr double kGain = 0.02;
  constexpr double kLargestStep = 0.0005;
  const double heard = static_cast<double>(*position_) / kSampleRate - device.latency();
  transport_.nudge(std::clamp(kGain * (heard - transport_.seconds()), -kLargestStep, kLargestStep));
}

}  // namespace fragplay::audio
