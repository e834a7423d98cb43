#include "audio/stream.h"

#include <mutex>
#include <string>

#include "audio/sound_system.h"
#include "base/error.h"
#include "demo/module_interface.h"

namespace fragplay::audio {
namespace {

std::mutex library_mutex;  // PortAudio starts, opens and closes on one thread at a time.

Error no_device(const char* name) { return {"", std::string("there is no ") + name, ""}; }

}  // namespace

Stream::Stream(Kind kind) : kind_(kind) {
  const std::lock_guard lock(library_mutex);
  if (!prepare_sound_system()) throw no_device(device_name());
  check(Pa_Initialize());
  try {
    open();
  } catch (const Error&) {
    Pa_Terminate();
    throw;
  }
}

Stream::~Stream() {
  const std::lock_guard lock(library_mutex);
  Pa_CloseStream(stream_);
  Pa_Terminate();
}

void Stream::open() {
  const bool is_input = kind_ == Kind::mono_input;
  const PaStreamParameters parameters{
      .device = is_input ? Pa_GetDefaultInputDevice() : Pa_GetDefaultOutputDevice(),
      .channelCount = is_input ? 1 : 2,
      .sampleFormat = paInt16,
      .suggestedLatency = is_input ? 0.04 : 0.08};  // enough to ride out a machine whose cores all render
  if (parameters.device == paNoDevice) throw no_device(device_name());
  check(Pa_OpenStream(&stream_, is_input ? &parameters : nullptr, is_input ? nullptr : &parameters, kSampleRate,
                      paFramesPerBufferUnspecified, paNoFlag, nullptr, nullptr));
}

void Stream::check(PaError result) const {
  if (result < 0 && result != paOutputUnderflowed && result != paInputOverflowed) {
    throw Error("", std::string("the ") + device_name() + " failed: " + Pa_GetErrorText(result), "");
  }
}

}  // namespace fragplay::audio
