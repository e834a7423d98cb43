#pragma once

#include <memory>
#include <string>

#include "backend/supervise.h"
#include "base/error.h"
#include "export/frame_sink.h"

namespace fragplay {

enum class VideoFormat : std::uint8_t { mp4, webm, gif };

// A GIF counts time in hundredths of a second, and players slow down one whose frames take fewer than two.
inline constexpr double kMostGifFps = 50;

struct Video {
  std::string path;
  VideoFormat format = VideoFormat::mp4;
  Size size;
  double fps = 60;
  Credits credits;
  std::string sound_path;          // a WAV file of the same length; empty for none
  double timeout = kUsualTimeout;  // for an encoder that takes nothing and does nothing
};

// Throws Error if ffmpeg is not installed.
void check_can_write_video(const std::string& path);

// Encodes rgba8 frames with ffmpeg. Throws Error.
[[nodiscard]] std::unique_ptr<FrameSink> open_video(const Video& video, const Notify& notify);

}  // namespace fragplay
