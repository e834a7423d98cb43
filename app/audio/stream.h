#pragma once

#include <portaudio.h>

#include <cstdint>

namespace fragplay::audio {

// A blocking PortAudio stream of 16-bit samples at kSampleRate, on the system's default device. Each is used from one
// thread.
class Stream {
 public:
  enum class Kind : std::uint8_t { stereo_output, mono_input };

  // Throws an Error that says what is missing.
  explicit Stream(Kind kind);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  [[nodiscard]] PaStream* get() const { return stream_; }
  // Throws Error if a call has failed. A gap in the sound is no failure.
  void check(PaError result) const;

 private:
  void open();
  [[nodiscard]] const char* device_name() const { return kind_ == Kind::mono_input ? "microphone" : "audio device"; }

  Kind kind_;
  PaStream* stream_ = nullptr;
};

}  // namespace fragplay::audio
