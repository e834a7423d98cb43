#include "live/webcam.h"

#include <fmt/format.h>

#include <ranges>

#include "base/child_process.h"
#include "base/limits.h"
#include "media/decoders.h"
#include "media/texture.h"

namespace fragplay::live {
namespace {

// A webcam has the size of one that is switched off, so that a shader need not start again.
TextureData black_picture() { return media::decode_texture({.kind = MediaKind::webcam}, false, {}); }

class PictureFeed final : public media::Feed {
 public:
  PictureFeed(std::shared_ptr<PictureTap> tap, bool flip) : tap_(std::move(tap)), flip_(flip) {
    texture_ = black_picture();
  }

  bool seek(double /*seconds*/) override {
    const PictureTap::Picture picture = tap_->latest();
    if (std::exchange(shown_, picture) == picture) return false;
    texture_ = picture ? *picture : black_picture();
    if (flip_) media::flip_rows(texture_);
    return true;
  }

 private:
  std::shared_ptr<PictureTap> tap_;
  bool flip_;
  PictureTap::Picture shown_;
};

Error webcam_failure(std::string_view cause) {
  return {"", fmt::format("the webcam failed: {}", cause),
          "check that no other program has it, or name another with --webcam-device"};
}

}  // namespace

void PictureTap::show(Picture picture) {
  const std::lock_guard lock(mutex_);
  latest_ = std::move(picture);
}

PictureTap::Picture PictureTap::latest() {
  const std::lock_guard lock(mutex_);
  return latest_;
}

void film_webcam(PictureTap& tap, const std::string& device, const std::stop_token& stop) {
  if (!is_installed("ffmpeg")) throw Error("", "the webcam cannot be read without ffmpeg", "install ffmpeg");
  TextureData frame = black_picture();
  const auto [width, height] = frame.layout.size;
  ChildProcess::Arguments command = webcam_input(device);
  command.insert(command.begin(), {"ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "error"});
  command.insert(command.end(),
                 {"-vf", fmt::format("scale={0}:{1}:force_original_aspect_ratio=increase,crop={0}:{1}", width, height),
                  "-fps_mode", "passthrough", "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"});
  ChildProcess ffmpeg(command, [&](double idle_seconds) {
    if (stop.stop_requested() || idle_seconds >= limits::kDecoderSeconds) throw webcam_failure("it gives no picture");
  });
  while (ffmpeg.read(frame.texels) == frame.texels.size()) {
    if (stop.stop_requested()) return;
    tap.show(std::make_shared<const TextureData>(frame));
  }
  const std::string messages = ffmpeg.wait().messages;
  throw webcam_failure(messages.empty() ? "its pictures have ended" : messages.substr(messages.rfind('\n') + 1));
}

std::unique_ptr<media::Feed> open_picture_feed(std::shared_ptr<PictureTap> tap, bool flip) {
  return std::make_unique<PictureFeed>(std::move(tap), flip);
}

// A line is `* ID [NAME] (video, audio)`.
std::string first_camera_in(std::string_view listing) {
  for (const auto range : listing | std::views::split('\n')) {
    const std::string_view line(range);
    const std::size_t start = line.find(" ["), end = line.rfind("] (");
    if (start < end && end != std::string_view::npos && line.substr(end).contains("video")) {
      return std::string(line.substr(start + 2, end - start - 2));
    }
  }
  return {};
}

}  // namespace fragplay::live
