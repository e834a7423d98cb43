#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "export/encoding.h"

namespace fragplay {

// A whole file's bytes.
using ImageEncoder = std::function<Bytes(const Frame&)>;

// 8-bit RGB, from rgba8.
[[nodiscard]] Bytes encode_png(const Frame& frame);
// 8-bit RGBA, from rgba8.
[[nodiscard]] Bytes encode_png_with_alpha(const Frame& frame);
// No standalone player has the rest. These two take rgba32f.
[[nodiscard]] Bytes encode_deep_png(const Frame& frame, bool alpha);
[[nodiscard]] Bytes encode_exr(const Frame& frame, bool alpha);
// And these rgba8. WebP takes ffmpeg, and throws an Error that names no file.
inline constexpr int kUsualPictureQuality = 92;
[[nodiscard]] Bytes encode_jpeg(const Frame& frame, int quality = kUsualPictureQuality);
[[nodiscard]] Bytes encode_webp(const Frame& frame, const Encoding& encoding);

// A file name with a place for the frame's number: "x%d.png", "x%04d.png", or "x%4d.png" for the same. Any other % is a
// plain character.
class NumberedPath {
 public:
  [[nodiscard]] static std::optional<NumberedPath> parse(const std::string& path);
  [[nodiscard]] std::string with(int number) const;
  // What stands in the number's place in the name of a file, without its folder, if that is a number.
  [[nodiscard]] std::optional<int> number_in(std::string_view name) const;

 private:
  std::string before_, after_;
  std::size_t digits_ = 0;
};

// Takes one frame. Throws Error at once if the file cannot be written.
[[nodiscard]] std::unique_ptr<FrameSink> open_image_file(const std::string& path, ImageEncoder encode);
[[nodiscard]] std::unique_ptr<FrameSink> open_numbered_images(const NumberedPath& path, ImageEncoder encode);

}  // namespace fragplay
