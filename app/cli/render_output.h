#pragma once

#include "export/image_sinks.h"
#include "export/video_sink.h"
#include "options/command.h"

namespace fragplay::cli {

// How the user wants the file encoded. Each is empty unless it was given.
struct EncodingOptions {
  bool alpha = false;
  std::optional<int> bits, quality;
  std::vector<std::string> ffmpeg;

  // Adds --alpha, --bits, --quality and --ffmpeg.
  void declare(Command& command);
};

// What the name after -o asks for.
struct RenderOutput {
  enum class Kind : std::uint8_t { raw, image, numbered_images, video, sound };

  Kind kind = Kind::raw;
  Encoding encoding;
  ImageEncoder encode;
  VideoFormat video = VideoFormat::mp4;

  [[nodiscard]] bool is_gif() const { return kind == Kind::video && video == VideoFormat::gif; }
  [[nodiscard]] bool has_sound() const { return kind == Kind::sound || (kind == Kind::video && !is_gif()); }
};

// Throws UsageError for a name or an option that the format has no use for, and Error if it needs a missing ffmpeg.
[[nodiscard]] RenderOutput render_output_for(const std::string& path, const EncodingOptions& options);

}  // namespace fragplay::cli
