#pragma once

#include <memory>
#include <string>

#include "backend/supervise.h"
#include "base/error.h"
#include "export/encoding.h"

namespace fragplay {

enum class VideoFormat : std::uint8_t { mp4, webm, gif, mov, mkv };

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
  Encoding encoding;

  [[nodiscard]] bool needs_padding() const {
    return format == VideoFormat::mp4 && (size.width % 2 != 0 || size.height % 2 != 0);
  }
};

// The ffmpeg that takes the frames on its standard input, and writes the file `output`.
[[nodiscard]] std::vector<std::string> ffmpeg_command(const Video& video, const std::string& output);

// Throws Error if ffmpeg is not installed.
void check_has_ffmpeg(const std::string& path);

// Encodes frames with ffmpeg. Throws Error.
[[nodiscard]] std::unique_ptr<FrameSink> open_video(const Video& video, const Notify& notify);

}  // namespace fragplay
