#include "window/audio_device.h"

#include <portaudio.h>

#include <string>
#include <utility>

#ifndef _WIN32
#include <dlfcn.h>
#endif

#include "base/error.h"
#include "demo/module_interface.h"

namespace fragplay::window {
namespace {

#ifdef FRAGPLAY_LINKED_PORTAUDIO
#define PORTAUDIO(name) name
#else
// Opened only when there is sound to play: with ALSA and JACK behind it, linking it would slow every command's start.
void* portaudio_symbol(const char* name) {
  static void* const library = dlopen("libportaudio.so.2", RTLD_NOW | RTLD_GLOBAL);
  void* symbol = library ? dlsym(library, name) : nullptr;
  if (!symbol) throw Error("", "PortAudio is not installed (Debian: libportaudio2)", "");
  return symbol;
}
#define PORTAUDIO(name) reinterpret_cast<decltype(&(name))>(portaudio_symbol(#name))
#endif

// ALSA and JACK print dozens of lines while PortAudio looks for devices.
void quieten_audio_libraries() {
#ifndef _WIN32
  using Handler = void (*)();
  for (const auto& [file, setter] : {std::pair{"libasound.so.2", "snd_lib_error_set_handler"},
                                     std::pair{"libjack.so.0", "jack_set_error_function"}}) {
    void* library = dlopen(file, RTLD_LAZY);
    if (void* set = library ? dlsym(library, setter) : nullptr) reinterpret_cast<void (*)(Handler)>(set)([] {});
  }
#endif
}

void check_audio(PaError result) {
  if (result < 0 && result != paOutputUnderflowed) {
    throw Error("", std::string("the audio device failed: ") + PORTAUDIO(Pa_GetErrorText)(result), "");
  }
}

}  // namespace

struct AudioDevice::State {
  decltype(&Pa_Terminate) terminate = PORTAUDIO(Pa_Terminate);
  PaStream* stream = nullptr;
  bool running = false;

  State() {
    quieten_audio_libraries();
    check_audio(PORTAUDIO(Pa_Initialize)());
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { terminate(); }  // which closes the stream
};

AudioDevice::AudioDevice() : state_(std::make_unique<State>()) {
  const PaStreamParameters output{.device = PORTAUDIO(Pa_GetDefaultOutputDevice)(),
                                  .channelCount = 2,
                                  .sampleFormat = paInt16,
                                  .suggestedLatency = 0.08};  // enough to ride out a machine whose cores all render
  if (output.device == paNoDevice) throw Error("", "there is no audio device", "");
  check_audio(PORTAUDIO(Pa_OpenStream)(&state_->stream, nullptr, &output, kSampleRate, paFramesPerBufferUnspecified,
                                       paNoFlag, nullptr, nullptr));
}

AudioDevice::~AudioDevice() = default;

double AudioDevice::latency() const { return PORTAUDIO(Pa_GetStreamInfo)(state_->stream)->outputLatency; }

void AudioDevice::write(std::span<const std::int16_t> samples) {
  if (!std::exchange(state_->running, true)) check_audio(PORTAUDIO(Pa_StartStream)(state_->stream));
  check_audio(PORTAUDIO(Pa_WriteStream)(state_->stream, samples.data(), samples.size() / 2));
}

void AudioDevice::stop() {
  if (std::exchange(state_->running, false)) check_audio(PORTAUDIO(Pa_AbortStream)(state_->stream));
}

}  // namespace fragplay::window
