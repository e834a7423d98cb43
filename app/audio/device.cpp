#include "audio/device.h"

#include "audio/stream.h"

namespace fragplay::audio {
namespace {

class DefaultDevice final : public Device {
 public:
  [[nodiscard]] double latency() const override { return Pa_GetStreamInfo(stream_.get())->outputLatency; }
  void start() override { stream_.check(Pa_StartStream(stream_.get())); }
  void write(std::span<const std::int16_t> samples) override {
    stream_.check(Pa_WriteStream(stream_.get(), samples.data(), samples.size() / 2));
  }
  void stop() override { stream_.check(Pa_AbortStream(stream_.get())); }

 private:
  Stream stream_{Stream::Kind::stereo_output};
};

}  // namespace

std::unique_ptr<Device> open_default_device() { return std::make_unique<DefaultDevice>(); }

}  // namespace fragplay::audio
