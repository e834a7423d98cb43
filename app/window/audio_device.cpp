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

#ifdef _WIN32
bool prepare_audio_libraries() { return true; }
#else
template <class Type>
Type* find_symbol(const char* file, const char* name) {
  void* library = dlopen(file, RTLD_LAZY);
  return reinterpret_cast<Type*>(library ? dlsym(library, name) : nullptr);
}

// Silences ALSA and JACK, which print dozens of lines while PortAudio looks for devices. False if ALSA's configuration
// names no default device, since PortAudio 19.6 may then abort.
bool prepare_audio_libraries() {
  constexpr const char* kAlsa = "libasound.so.2";
  for (const auto& [file, name] :
       {std::pair{kAlsa, "snd_lib_error_set_handler"}, {"libjack.so.0", "jack_set_error_function"}}) {
    if (const auto set_handler = find_symbol<void(void (*)())>(file, name)) set_handler([] {});
  }
  const auto update = find_symbol<int()>(kAlsa, "snd_config_update");
  const auto search = find_symbol<int(void*, const char*, void**)>(kAlsa, "snd_config_search");
  const auto configuration = find_symbol<void*>(kAlsa, "snd_config");
  void* found = nullptr;
  return update && search && configuration && update() >= 0 && search(*configuration, "pcm.default", &found) >= 0;
}
#endif

Error no_audio_device() { return {"", "there is no audio device", ""}; }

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
    if (!prepare_audio_libraries()) throw no_audio_device();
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
  if (output.device == paNoDevice) throw no_audio_device();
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
