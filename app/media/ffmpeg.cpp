#include "media/ffmpeg.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

#include "base/child_process.h"

namespace fragplay::media {
namespace {

using Arguments = std::vector<std::string>;

// Only containers that hold their own data: a playlist in disguise could name other files, or addresses.
constexpr const char* kContainers =
    "aac,aiff,apng,asf,avi,caf,flac,flv,gif,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv";

Arguments ffmpeg_command(const Arguments& input_options, const Arguments& output_options) {
  Arguments command{"ffmpeg",    "-nostdin",          "-hide_banner", "-nostats", "-protocol_whitelist",
                    "file,pipe", "-format_whitelist", kContainers};
  for (const Arguments& part :
       {input_options, {"-i", "/dev/stdin", "-map_metadata", "-1"}, output_options, {"pipe:1"}}) {
    command.insert(command.end(), part.begin(), part.end());
  }
  return command;
}

Error ffmpeg_failure(const std::string& path, const std::string& kind, const std::string& messages) {
  std::string last_line = messages.substr(messages.rfind('\n') + 1);
  if (constexpr std::string_view kInput = "/dev/stdin: "; last_line.starts_with(kInput))
    last_line.erase(0, kInput.size());
  return {path, "cannot be decoded as " + kind + " (ffmpeg: " + last_line + ")",
          "check that another program can play it"};
}

class Video final : public Feed {
 public:
  Video(ByteView file, std::string path, bool flip)
      : file_(file.begin(), file.end()), path_(std::move(path)), flip_(flip) {
    probe();
    check_decoded_size(texture_.layout.byte_count());
    texture_.texels.resize(texture_.layout.byte_count());
  }

  bool seek(double seconds) override {
    // The margin keeps a time such as n / 30.0 from rounding into the frame before.
    const double elapsed = std::clamp(seconds, 0.0, 1e9);
    const auto unlooped = static_cast<std::int64_t>(elapsed * rate() + 1e-4);
    const std::int64_t wanted = unlooped % frames_;
    position_ = std::max(0.0, elapsed - static_cast<double>(unlooped - wanted) / rate());
    if (wanted == next_ - 1) return false;

    if (!decoder_ || wanted < next_ || static_cast<double>(wanted - next_) > kSecondsWorthASeek * rate())
      start_at(wanted);
    for (; next_ <= wanted; ++next_) {
      if (decoder_->read(texture_.texels) == texture_.texels.size()) continue;
      const ChildProcess::Outcome outcome = decoder_->wait();
      throw ffmpeg_failure(path_, "video", outcome.messages.empty() ? "it ends early" : outcome.messages);
    }
    return true;
  }

 private:
  static constexpr double kSecondsWorthASeek = 2;

  [[nodiscard]] double rate() const { return static_cast<double>(rate_numerator_) / rate_denominator_; }

  void probe() {
    // The first line of a YUV4MPEG stream gives the size and the rate, with any rotation applied.
    ChildProcess first_frame(
        ffmpeg_command({"-v", "error"}, {"-map", "0:v:0", "-frames:v", "1", "-pix_fmt", "gray", "-f", "yuv4mpegpipe"}),
        file_);
    Bytes header(128);
    const bool answered = first_frame.read(std::span(header).first(header.size() - 1)) > 0;
    const std::string messages = first_frame.wait().messages;
    Size& size = texture_.layout.size;
    if (!answered ||
        std::sscanf(text_of(header).data(), "YUV4MPEG2 W%9d H%9d F%9d:%9d", &size.width, &size.height, &rate_numerator_,
                    &rate_denominator_) != 4 ||
        std::min({size.width, size.height, rate_numerator_, rate_denominator_}) < 1) {
      throw ffmpeg_failure(path_, "video", messages);
    }
    if (std::max(size.width, size.height) > limits::kImageSide) {
      throw Error(path_, "is larger than the limit of " + std::to_string(limits::kImageSide) + " a side",
                  "scale it down");
    }
    if (rate() > 240) {  // a clock that a file of varying rate gives in place of one
      rate_numerator_ = 60;
      rate_denominator_ = 1;
    }
    frames_ = std::max<std::int64_t>(1, std::llround(measure_seconds() * rate()));
  }

  // A file's header may give no length, or that of a longer sound track, so this lists the packets without decoding.
  [[nodiscard]] double measure_seconds() const {
    ChildProcess lister(ffmpeg_command({"-v", "error"}, {"-map", "0:v:0", "-c", "copy", "-f", "framecrc"}), file_);
    const Bytes listing = lister.read_all(limits::kDecodedMediaBytes).value_or(Bytes());
    long long tick_numerator = 0, tick_denominator = 1;
    double end = 0;
    for (std::string_view rest = text_of(listing); !rest.empty();) {
      const std::string line(rest.substr(0, rest.find('\n')));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      double start = 0, duration = 0;
      if (std::sscanf(line.c_str(), "0, %*f, %lf, %lf", &start, &duration) == 2) {
        const double tick = static_cast<double>(tick_numerator) / static_cast<double>(std::max(tick_denominator, 1LL));
        end = std::max(end, start * tick + (duration > 0 ? duration * tick : 1 / rate()));
      } else {
        std::sscanf(line.c_str(), "#tb 0: %18lld/%18lld", &tick_numerator, &tick_denominator);
      }
    }
    return std::min(end, 1e9);
  }

  // Frames are numbered by their own time stamps, so a frame is the same whichever key frame the decoding began at.
  void start_at(std::int64_t frame) {
    const Size size = texture_.layout.size;
    const std::string filters =
        "tpad=stop=-1:stop_mode=clone,fps=" + std::to_string(rate_numerator_) + "/" +
        std::to_string(rate_denominator_) + ":start_time=0,trim=start_pts=" + std::to_string(frame) +
        ",scale=" + std::to_string(size.width) + ":" + std::to_string(size.height) + (flip_ ? ",vflip" : "");
    Arguments input_options{"-v", "error", "-copyts", "-start_at_zero"};
    if (const auto second = static_cast<std::int64_t>(static_cast<double>(frame) / rate()) - 1; second > 0) {
      input_options.insert(input_options.end(), {"-noaccurate_seek", "-ss", std::to_string(second)});
    }
    decoder_.emplace(ffmpeg_command(input_options, {"-map", "0:v:0", "-vf", filters, "-vsync", "passthrough",
                                                    "-pix_fmt", "rgba", "-f", "rawvideo"}),
                     file_);
    next_ = frame;
  }

  Bytes file_;
  std::string path_;
  bool flip_;
  int rate_numerator_ = 0, rate_denominator_ = 0;
  std::int64_t frames_ = 0;
  std::int64_t next_ = 0;  // the frame that the decoder gives next
  std::optional<ChildProcess> decoder_;
};

}  // namespace

std::optional<Pcm> decode_compressed_audio(ByteView file) {
  if (!is_installed("ffmpeg")) return std::nullopt;
  // Mono stays mono, since ffmpeg would spread it over two channels at 0.7 of its level.
  const std::string format = "aformat=f=s16:cl=mono|stereo:r=" + std::to_string(kSampleRate);
  ChildProcess decoder(ffmpeg_command({"-v", "error"}, {"-map", "0:a:0", "-af", format, "-f", "wav"}), file);
  const std::optional<Bytes> output = decoder.read_all(limits::kDecodedMediaBytes);
  check_decoded_size(output ? output->size() : SIZE_MAX);
  const ChildProcess::Outcome outcome = decoder.wait();
  if (outcome.status != 0) throw ffmpeg_failure("", "audio", outcome.messages);
  return decode_wav(*output);
}

std::unique_ptr<Feed> open_video(ByteView file, const std::string& path, bool flip) {
  return is_installed("ffmpeg") ? std::make_unique<Video>(file, path, flip) : nullptr;
}

}  // namespace fragplay::media
