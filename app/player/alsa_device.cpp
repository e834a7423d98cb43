// AudioDevice for the Linux players. PortAudio would be a fifth of the GPU-only one, and ends in these same calls.
#include <alsa/asoundlib.h>
#include <dlfcn.h>

#include <utility>

#include "base/error.h"
#include "demo/module_interface.h"
#include "window/audio_device.h"

namespace fragplay::window {
namespace {

constexpr unsigned kLatencyMicroseconds = 80'000;

void* alsa_symbol(const char* name) {
  static void* const library = dlopen("libasound.so.2", RTLD_NOW | RTLD_GLOBAL);
  void* symbol = library ? dlsym(library, name) : nullptr;
  if (!symbol) throw Error("", "ALSA is not installed (Debian: libasound2)", "");
  return symbol;
}
#define ALSA(name) reinterpret_cast<decltype(&(name))>(alsa_symbol(#name))

void ignore_alsa_message(const char*, int, const char*, int, const char*, ...) {}

void check_alsa(int result) {
  if (result < 0) throw Error("", std::string("the audio device failed: ") + ALSA(snd_strerror)(result), "");
}

}  // namespace

struct AudioDevice::State {
  std::unique_ptr<snd_pcm_t, decltype(&snd_pcm_close)> pcm{nullptr, ALSA(snd_pcm_close)};
  snd_pcm_uframes_t buffer_frames = 0;
  bool running = false;
};

AudioDevice::AudioDevice() : state_(std::make_unique<State>()) {
  ALSA(snd_lib_error_set_handler)(ignore_alsa_message);
  // Opened without blocking, so that a device in use fails at once.
  snd_pcm_t* pcm = nullptr;
  if (ALSA(snd_pcm_open)(&pcm, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK) < 0) {
    throw Error("", "there is no audio device", "");
  }
  state_->pcm.reset(pcm);
  check_alsa(ALSA(snd_pcm_nonblock)(pcm, 0));
  constexpr int kChannels = 2, kMayResample = 1;
  check_alsa(ALSA(snd_pcm_set_params)(pcm, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED, kChannels, kSampleRate,
                                      kMayResample, kLatencyMicroseconds));
  snd_pcm_uframes_t period_frames = 0;
  check_alsa(ALSA(snd_pcm_get_params)(pcm, &state_->buffer_frames, &period_frames));
}

AudioDevice::~AudioDevice() = default;

double AudioDevice::latency() const { return static_cast<double>(state_->buffer_frames) / kSampleRate; }

void AudioDevice::write(std::span<const std::int16_t> samples) {
  state_->running = true;
  while (samples.size() >= 2) {
    const snd_pcm_sframes_t written = ALSA(snd_pcm_writei)(state_->pcm.get(), samples.data(), samples.size() / 2);
    if (written >= 0) {
      samples = samples.subspan(2 * static_cast<std::size_t>(written));
    } else {
      check_alsa(ALSA(snd_pcm_recover)(state_->pcm.get(), static_cast<int>(written), 1));
    }
  }
}

void AudioDevice::stop() {
  if (!std::exchange(state_->running, false)) return;  // PulseAudio's plugin makes a new stream each time.
  check_alsa(ALSA(snd_pcm_drop)(state_->pcm.get()));
  check_alsa(ALSA(snd_pcm_prepare)(state_->pcm.get()));
}

}  // namespace fragplay::window
