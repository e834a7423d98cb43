#include "export/video_sink.h"

#include <fmt/format.h>

#include <utility>

#include "base/child_process.h"
#include "base/files.h"

namespace fragplay {
namespace {

using Arguments = ChildProcess::Arguments;

void add(Arguments& arguments, std::initializer_list<std::string> more) { arguments.insert(arguments.end(), more); }

// Short enough for a command line, and not cut within a character.
std::string tag_text(const std::string& text) {
  std::size_t length = std::min<std::size_t>(text.size(), 1000);
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;
  return printable(text.substr(0, length));
}

bool needs_padding(const Video& video) {
  return video.format == VideoFormat::mp4 && (video.size.width % 2 != 0 || video.size.height % 2 != 0);
}

void add_picture_options(Arguments& arguments, const Video& video) {
  // Frames come bottom row first, and flipping costs ffmpeg nothing.
  std::string filters = "vflip,";
  if (video.format == VideoFormat::gif) {
    if (video.fps > kMostGifFps) filters += fmt::format("fps={}:eof_action=pass,", kMostGifFps);
    // One palette for the whole film would hold every frame in memory until the end.
    filters += "split[a][b];[a]palettegen=stats_mode=single[palette];[b][palette]paletteuse=new=1";
    return add(arguments, {"-filter_complex", filters, "-f", "gif"});
  }
  if (needs_padding(video)) {
    const int right = video.size.width % 2;
    const int bottom = video.size.height % 2;
    filters += fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", right, bottom);
  }
  // Left alone, ffmpeg converts with the BT.601 matrix and says nothing, and players then assume BT.709.
  filters += "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp,format=yuv420p,";
  // The tags go on the frames: since version 7, those win over the encoder's options.
  filters += "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
  add(arguments, {"-vf", filters, "-chroma_sample_location", "center"});
  if (video.format == VideoFormat::mp4) {
    add(arguments, {"-c:v", "libx264", "-crf", "17", "-preset", "fast", "-movflags", "+faststart", "-f", "mp4"});
  } else {
    add(arguments, {"-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "4", "-row-mt", "1", "-f", "webm"});
  }
}

// "file:" keeps a path from being taken for an option or a protocol.
Arguments ffmpeg_command(const Video& video, const std::string& output) {
  Arguments arguments{"ffmpeg", "-hide_banner", "-nostdin", "-loglevel", "error", "-xerror", "-y"};
  add(arguments, {"-f", "rawvideo", "-pixel_format", "rgb0", "-video_size",
                  fmt::format("{}x{}", video.size.width, video.size.height), "-framerate", fmt::format("{}", video.fps),
                  "-i", "pipe:0"});
  if (!video.sound_path.empty()) {
    add(arguments, {"-f", "wav", "-i", "file:" + video.sound_path, "-c:a",
                    video.format == VideoFormat::mp4 ? "aac" : "libopus", "-b:a", "192k"});
  }
  add_picture_options(arguments, video);
  add(arguments, {"-metadata", "title=" + tag_text(video.credits.title), "-metadata",
                  "artist=" + tag_text(video.credits.author), "-fflags", "+bitexact", "file:" + output});
  return arguments;
}

class VideoFile final : public FrameSink {
 public:
  explicit VideoFile(const Video& video)
      : path_(video.path),
        timeout_(video.timeout),
        file_(video.path),
        ffmpeg_(ffmpeg_command(video, file_.hand_over()), [this](double idle) { while_waiting(idle); }) {}

  void write(const Frame& frame) override {
    const std::size_t row_size = row_bytes(frame.layout);
    const int height = frame.layout.size.height;
    const int rows_at_once = frame.rows.pitch == row_size ? height : 1;
    for (int row = 0; row < height; row += rows_at_once) {
      if (!ffmpeg_.write({frame.rows[row], rows_at_once * row_size})) fail(ffmpeg_.wait());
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
  // An encoder may well compute for long over the frames that it holds, so that time counts for a tenth.
  void while_waiting(double idle_seconds) {
    constexpr double kLeastWork = 0.01;  // of a core; some versions of ffmpeg wake up to do nothing
    check_not_interrupted();
    if (idle_seconds <= idle_seconds_) stalled_seconds_ = idle_seconds_ = 0;
    const double waited = idle_seconds - std::exchange(idle_seconds_, idle_seconds);
    const double cpu_seconds = ffmpeg_.cpu_seconds();
    const bool computes = cpu_seconds - std::exchange(cpu_seconds_, cpu_seconds) > kLeastWork * waited;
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

void check_can_write_video(const std::string& path) {
  if (is_installed("ffmpeg")) return;
  throw Error(path, "video is written by ffmpeg, which is not installed",
              "install ffmpeg, or write numbered PNGs, as -o frame%04d.png");
}

std::unique_ptr<FrameSink> open_video(const Video& video, const Notify& notify) {
  if (needs_padding(video)) notify("H.264 needs an even width and height, so the last column or row is repeated");
  if (video.format == VideoFormat::gif && video.fps > kMostGifFps) {
    notify(fmt::format("players show at most {} frames a second of a GIF, so the others are left out", kMostGifFps));
  }
  return std::make_unique<VideoFile>(video);
}

}  // namespace fragplay
