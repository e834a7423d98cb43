#include "export/video_sink.h"

#include <fmt/format.h>

#include <utility>

#include "base/child_process.h"
#include "base/files.h"

namespace fragplay {
namespace {

class VideoFile final : public FrameSink {
 public:
  explicit VideoFile(const Video& video)
      : path_(video.path),
        timeout_(video.timeout),
        file_(video.path),
        ffmpeg_(ffmpeg_command(video, file_.hand_over()), [this](double idle) { while_waiting(idle); }) {}

  void write(const Frame& frame) override {
    if (frame.layout.format == TexelFormat::rgba32f) return send(in_sixteen_bits(frame));
    const std::size_t row_size = row_bytes(frame.layout);
    const int height = frame.layout.size.height;
    const int rows_at_once = frame.rows.pitch == row_size ? height : 1;
    for (int row = 0; row < height; row += rows_at_once) {
      send({frame.rows[row], rows_at_once * row_size});
    }
  }

  void finish() override {
    // Some versions report a failure to write the end of the file, and still exit with 0.
    const ChildProcess::Outcome outcome = ffmpeg_.wait();
    if (outcome.status != 0 || !outcome.messages.empty()) fail(outcome);
    check_not_interrupted();
    file_.commit();
  }

 private:
  void send(ByteView bytes) {
    if (!ffmpeg_.write(bytes)) fail(ffmpeg_.wait());
  }

  // An encoder may well compute for long over the frames that it holds, so that time counts for a tenth.
  void while_waiting(double idle_seconds) {
    constexpr double kLeastWork = 0.01;  // of a core; some versions of ffmpeg wake up to do nothing
    check_not_interrupted();
    if (idle_seconds <= idle_seconds_) stalled_seconds_ = idle_seconds_ = 0;
    const double waited = idle_seconds - idle_seconds_;
    const double cpu_seconds = ffmpeg_.cpu_seconds();
    const bool computes = cpu_seconds - cpu_seconds_ > kLeastWork * waited;
    idle_seconds_ = idle_seconds;
    cpu_seconds_ = cpu_seconds;
    stalled_seconds_ += computes ? waited / 10 : waited;
    if (stalled_seconds_ < timeout_) return;
    throw Error(path_, fmt::format("ffmpeg has made no progress for {:.3g} s", idle_seconds),
                "check the disk and ffmpeg, or allow more time with --timeout");
  }

  [[noreturn]] void fail(const ChildProcess::Outcome& outcome) const {
    const std::string said = outcome.messages.empty() ? "" : ":\n" + outcome.messages;
    throw Error(path_, fmt::format("ffmpeg failed, with status {}{}", outcome.status, said),
                "check the free space and ffmpeg's encoders, or write numbered PNGs, as -o frame%04d.png");
  }

  std::string path_;
  double timeout_;
  double idle_seconds_ = 0, stalled_seconds_ = 0, cpu_seconds_ = 0;  // at the last while_waiting()
  AtomicFile file_;
  ChildProcess ffmpeg_;
};

}  // namespace

void check_has_ffmpeg(const std::string& path) {
  if (is_installed("ffmpeg")) return;
  throw Error(path, "is written by ffmpeg, which is not installed",
              "install ffmpeg, or write numbered PNGs, as -o frame%04d.png");
}

std::unique_ptr<FrameSink> open_video(const Video& video, const Notify& notify) {
  if (video.needs_padding()) notify("H.264 needs an even width and height, so the last column or row is repeated");
  if (video.format == VideoFormat::gif && video.fps > kMostGifFps) {
    notify(fmt::format("players show at most {} frames a second of a GIF, so the others are left out", kMostGifFps));
  }
  return std::make_unique<VideoFile>(video);
}

}  // namespace fragplay
