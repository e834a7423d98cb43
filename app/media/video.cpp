#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "media/ffmpeg.h"
#include "media/ffmpeg_decoder.h"
#include "media/image_tags.h"

namespace fragplay::media {
namespace {

// ffmpeg sends each frame as a line with its time stamp, then its texels. The next frame's line is read ahead.
class FfmpegFilm final : public Film {
 public:
  FfmpegFilm(ByteView file, bool flip, std::string path) : file_(file), path_(std::move(path)) {
    const PictureFormat format = inspect_pictures(file_, "video", input_options_);
    first_time_stamp_ = format.first_time_stamp;
    filters_ = format.filters + (flip ? ",vflip" : "");
    texture_.layout.size = format.size;
    texture_.texels.resize(texture_.layout.byte_count());

    const Packets packets = list_packets(file_, kPictureStream);
    length_ = std::max(packets.seconds, 0.001);
    // These keep their alpha beside each packet, where only libvpx looks for it.
    if (packets.have_side_data && packets.codec == "vp8")
      input_options_.insert(input_options_.end(), {"-c:v", "libvpx"});
    if (packets.have_side_data && packets.codec == "vp9")
      input_options_.insert(input_options_.end(), {"-c:v", "libvpx-vp9"});
    // Each frame of these is painted over the one before.
    can_seek_ = !is_gif(file) && !is_png(file);
  }

  bool show(Milliseconds moment) override {
    constexpr Milliseconds kWorthASeek = 2000;
    const bool goes_on = decoder_ && moment >= shown_from_;
    if (goes_on && (!next_start_ || moment < *next_start_)) return false;
    try {
      if (!goes_on || moment - *next_start_ > kWorthASeek) start_before(moment);
      while (next_start_ && *next_start_ <= moment) read_frame();
    } catch (const Error& error) {
      decoder_.reset();
      throw error.in_file(path_);
    }
    return true;
  }

  [[nodiscard]] std::optional<Milliseconds> next_start() const override { return next_start_; }

 private:
  // A frame may stand for minutes, and a seek may land after a key frame, so this goes back until a frame is early
  // enough.
  void start_before(Milliseconds moment) {
    for (Milliseconds lead = 125; lead < moment; lead *= 8) {
      start_at(moment - lead);
      if (next_start_ && *next_start_ <= moment) return;
    }
    start_at(0);
    read_frame();
    shown_from_ = 0;
  }

  // Frames keep their own time stamps, so they are the same whichever key frame the decoding began at.
  void start_at(Milliseconds first) {
    Decoder::Arguments input = input_options_;
    if (const Milliseconds second = first / 1000 - 1; second > 0 && can_seek_) {
      input.insert(input.end(), {"-noaccurate_seek", "-ss", std::to_string(second)});
    }
    const std::string filters = fmt::format("setpts=PTS-({}),trim=start={}ms,{}", first_time_stamp_, first, filters_);
    decoder_.emplace(file_, input,
                     Decoder::Arguments{"-map", kPictureStream, "-vf", filters, "-fps_mode", "passthrough",
                                        "-enc_time_base", "1/100000", "-c:v", "rawvideo", "-pix_fmt", "rgba", "-f",
                                        "tee", fmt::format("[f=mkvtimestamp_v2]{0}|[f=rawvideo]{0}", kStandardOutput)});
    next_start_ = read_time_stamp();
  }

  void read_frame() {
    if (!next_start_ || decoder_->read(texture_.texels) < texture_.texels.size()) {
      throw undecodable("video", decoder_->wait());
    }
    shown_from_ = *std::exchange(next_start_, read_time_stamp());
    if (next_start_) return;
    if (const Decoder::Outcome outcome = decoder_->wait(); outcome.status != 0) throw undecodable("video", outcome);
  }

  std::optional<Milliseconds> read_time_stamp() {
    constexpr std::size_t kLongestLine = 64;
    std::string line;
    for (std::uint8_t letter = 0; line.size() < kLongestLine && decoder_->read({&letter, 1}) == 1;) {
      if (letter != '\n') {
        line += static_cast<char>(letter);
      } else if (Milliseconds start = 0;
                 std::from_chars(line.data(), line.data() + line.size(), start).ec == std::errc()) {
        return start;
      } else {
        line.clear();  // the heading
      }
    }
    return std::nullopt;
  }

  MemoryFile file_;
  std::string path_;
  std::string filters_;
  long long first_time_stamp_ = 0;
  Decoder::Arguments input_options_{"-copyts", "-start_at_zero"};
  bool can_seek_ = true;
  std::optional<Decoder> decoder_;
  Milliseconds shown_from_ = 0;
  std::optional<Milliseconds> next_start_;
};

}  // namespace

std::unique_ptr<Film> open_video(ByteView file, const std::string& path, bool flip) {
  try {
    return std::make_unique<FfmpegFilm>(file, flip, path);
  } catch (const Error& error) {
    throw error.in_file(path);
  }
}

}  // namespace fragplay::media
