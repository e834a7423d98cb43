#pragma once

#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "media/feed.h"

namespace fragplay::live {

// The latest picture, on its way from a filming thread to the feeds.
class PictureTap {
 public:
  using Picture = std::shared_ptr<const TextureData>;

  // Top row first. The feeds are black after a null.
  void show(Picture picture);
  [[nodiscard]] Picture latest();

 private:
  std::mutex mutex_;
  Picture latest_;
};

// Films through ffmpeg until it is stopped. An empty `device` is the first. Throws Error.
void film_webcam(PictureTap& tap, const std::string& device, const std::stop_token& stop);

[[nodiscard]] std::unique_ptr<media::Feed> open_picture_feed(std::shared_ptr<PictureTap> tap, bool flip);

// ffmpeg's options for reading that device on this system. Throws Error.
[[nodiscard]] std::vector<std::string> webcam_input(const std::string& device);
// The name of the first camera in what `ffmpeg -sources` prints. Empty if there is none.
[[nodiscard]] std::string first_camera_in(std::string_view listing);

}  // namespace fragplay::live
