#include "audio/device.h"

#include <portaudio.h>

#include <string>

#include "audio/sound_system.h"
#include "base/error.h"
#include "demo/module_interface.h"

namespace fragplay::audio {
namespace {

Error no_audio_device() { return {"", "there is no audio device", ""}; }

void check_audio(PaError result) {
  if (result < 0 && result != paOutputUnderflowed) {
    throw Error("", std::string("the audio device failed: ") + Pa_GetErrorText(result), "");
  }
}

struct PortAudio {
  PortAudio() {
    if (!prepare_sound_system()) throw no_audio_device();
    check_audio(Pa_Initialize());
  }
  PortAudio(const PortAudio&) = delete;
  PortAudio& operator=(const PortAudio&) = delete;
  ~PortAudio() { Pa_Terminate(); }  // which closes its streams
};

class DefaultDevice final : public Device {
 public:
  DefaultDevice() {
    const PaStreamParameters output{.device = Pa_GetDefaultOutputDevice(),
                                    .channelCount = 2,
                                    .sampleFormat = paInt16,
                                    .suggestedLatency = 0.08};  // enough to ride out a machine whose cores all render
    if (output.device == paNoDevice) throw no_audio_device();
    check_audio(Pa_OpenStream(&stream_, nullptr, &output, kSampleRate, paFramesPerBufferUnspecified, paNoFlag, nullptr,
                              nullptr));
  }

  [[nodiscard]] double latency() const override { return Pa_GetStreamInfo(stream_)->outputLatency; }
  void start() override { check_audio(Pa_StartStream(stream_)); }
  void write(std::span<const std::int16_t> samples) override {
    check_audio(Pa_WriteStream(stream_, samples.data(), samples.size() / 2));
  }
  void stop() override { check_audio(Pa_AbortStream(stream_)); }

 private:
  PortAudio library_;
  PaStream* stream_ = nullptr;
};

}  // namespace

std::unique_ptr<Device> open_default_device() { return std::make_unique<DefaultDevice>(); }

}  // namespace fragplay::audio
