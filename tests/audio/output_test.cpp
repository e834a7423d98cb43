#include "audio/output.h"

#include <gmock/gmock.h>

#include <chrono>

#include "media/audio.h"

namespace fragplay::audio {
namespace {

// What an Output has done to its device.
struct DeviceLog {
  std::atomic<int> starts{0}, stops{0}, latency_queries{0};
  std::atomic<std::int16_t> last_sample{0};
};

class LoggingDevice final : public Device {
 public:
  explicit LoggingDevice(DeviceLog& log) : log_(log) {}

  [[nodiscard]] double latency() const override {
    ++log_.latency_queries;
    return 0.05;
  }
  void start() override { ++log_.starts; }
  void write(std::span<const std::int16_t> samples) override { log_.last_sample = samples.back(); }
  void stop() override { ++log_.stops; }

 private:
  DeviceLog& log_;
};

constexpr std::int16_t kLevel = 1234;

std::shared_ptr<const Demo> demo_with_music() {
  Demo demo;
  const Bytes file = media::wav_file({std::vector<std::int16_t>(2000, kLevel)});
  demo.scene.media.push_back(
      {.kind = MediaKind::music, .paths = {"a.wav"}, .state = MediaState::file, .files = {file}});
  return std::make_shared<const Demo>(std::move(demo));
}

TEST(AudioOutput, LeavesTheDeviceAloneWhileMuted) {
  DeviceLog log;
  Transport transport({});
  (void)transport.next_frame(1);
  Output output(transport, [&] { return std::make_unique<LoggingDevice>(log); }, {.notify = print_message});
  // As a window does at each frame.
  const auto update_until = [&](bool muted, const std::function<bool()>& done) {
    for (; !done(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) output.update(muted);
  };
  const auto stay_muted_for_some_rounds = [&] {
    update_until(true, [&, end = log.latency_queries + 20] { return log.latency_queries >= end; });
  };

  output.update(true);
  output.set_demo(demo_with_music());
  stay_muted_for_some_rounds();
  EXPECT_EQ(log.starts + log.stops, 0);

  update_until(false, [&] { return log.last_sample == kLevel; });
  output.update(true);
  stay_muted_for_some_rounds();
  EXPECT_GE(log.starts, 1);
  EXPECT_EQ(log.stops, log.starts);
}

// It plays at `rate` times the wall clock's, and blocks while its buffer is full.
class PacedDevice final : public Device {
 public:
  PacedDevice(double rate, std::atomic<int>& writes) : rate_(rate), writes_(writes) {}

  [[nodiscard]] double latency() const override { return 0.08; }
  void start() override { full_until_ = steady_seconds() - latency(); }
  void write(std::span<const std::int16_t> samples) override {
    full_until_ += static_cast<double>(samples.size()) / (2 * kSampleRate * rate_);
    std::this_thread::sleep_for(std::chrono::duration<double>(full_until_ - steady_seconds()));
    ++writes_;
  }
  void stop() override {}

 private:
  double rate_;
  std::atomic<int>& writes_;
  double full_until_ = 0;
};

// A write that wakes late also seems to say that the device is slow, so only a fast one proves anything.
TEST(AudioOutput, AFastDevicePullsTheClockForward) {
  std::atomic<int> writes = 0;
  Transport transport({});
  (void)transport.next_frame(1);
  const auto lead = [&] { return -steady_seconds() + transport.seconds(); };
  const double before = lead();
  Output output(transport, [&] { return std::make_unique<PacedDevice>(1.03, writes); }, {.notify = print_message});
  output.set_demo(demo_with_music());
  for (; writes < 2000 && lead() < before + 0.03; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    output.update(false);
  }
  EXPECT_LT(writes, 2000);
}

}  // namespace
}  // namespace fragplay::audio
