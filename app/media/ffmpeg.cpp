#include "media/ffmpeg.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/child_process.h"

namespace fragplay::media {
namespace {

using Arguments = ChildProcess::Arguments;

// Only containers that hold their own data: a playlist in disguise could name other files, or addresses.
constexpr const char* kContainers =
    "aac,aiff,apng,asf,avi,caf,flac,flv,gif,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv";
constexpr double kLongestSeconds = 1e9;

Error undecodable(const std::string& kind, const ChildProcess::Outcome& outcome) {
  if (outcome.messages.find("not on whitelist") != std::string::npos) {
    return {"", fmt::format("cannot be decoded as {}: it is a playlist, or in a container that is not accepted", kind),
            "convert it to a file such as MP4 or FLAC"};
  }
  std::string last_line = outcome.messages.substr(outcome.messages.rfind('\n') + 1);
  if (last_line.empty()) last_line = fmt::format("it ended early, with status {}", outcome.status);
  if (constexpr std::string_view kInput = "/dev/stdin: "; last_line.starts_with(kInput)) {
    last_line.erase(0, kInput.size());
  }
  return {"", fmt::format("cannot be decoded as {} (ffmpeg: {})", kind, last_line),
          "check that another program can play it"};
}

void refuse_a_stall(double idle_seconds) {
  if (idle_seconds < limits::kDecoderSeconds) return;
  throw Error("", fmt::format("is past the limit of {} s in which ffmpeg decodes nothing", limits::kDecoderSeconds),
              "check that another program can play it");
}

// ffmpeg, reading a file whose name it is never told.
class Decoder : public ChildProcess {
 public:
  Decoder(const MemoryFile& file, const Arguments& input_options, const Arguments& output_options)
      : ChildProcess(command(input_options, output_options), file, refuse_a_stall) {}

 private:
  static Arguments command(const Arguments& input_options, const Arguments& output_options) {
    Arguments words{"ffmpeg", "-nostdin", "-loglevel", "error"};
    const Arguments safeguards{"-protocol_whitelist", "file", "-format_whitelist", kContainers};
    const Arguments input{"-i", "/dev/stdin", "-map_metadata", "-1"};
    for (const Arguments& part : {safeguards, input_options, input, output_options, {"pipe:1"}}) {
      words.insert(words.end(), part.begin(), part.end());
    }
    return words;
  }
};

// A file's header may give no length, or that of another stream, so this lists the packets without decoding.
// `usual_duration` is for packets that have none.
double measure_seconds(const MemoryFile& file, const std::string& stream, double usual_duration) {
  Bytes listing;
  (void)Decoder(file, {}, {"-map", stream, "-c", "copy", "-f", "framecrc"}).read_rest(listing, 256 * limits::kMiB);
  double tick_numerator = 0, tick_denominator = 1, end = 0;
  for (std::string_view rest = text_of(listing); !rest.empty();) {
    const std::string line(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    double start = 0, duration = 0;
    if (std::sscanf(line.c_str(), "0, %*f, %lf, %lf", &start, &duration) == 2) {
      const double tick = tick_numerator / std::max(tick_denominator, 1.0);
      end = std::max(end, start * tick + (duration > 0 ? duration * tick : usual_duration));
    } else {
      std::sscanf(line.c_str(), "#tb 0: %lf/%lf", &tick_numerator, &tick_denominator);
    }
  }
  return std::min(end, kLongestSeconds);
}

class Video final : public Feed {
 public:
  Video(ByteView file, std::string path, bool flip) : file_(file), path_(std::move(path)), flip_(flip) {
    try {
      probe();
    } catch (const Error& error) {
      throw error.in_file(path_);
    }
    texture_.texels.resize(texture_.layout.byte_count());
  }

  bool seek(double seconds) override {
    // The margin keeps a time such as n / 30.0 from rounding into the frame before.
    const double elapsed = std::clamp(seconds, 0.0, kLongestSeconds);
    const auto unlooped = static_cast<std::int64_t>(elapsed * rate() + 1e-4);
    const std::int64_t wanted = unlooped % frames_;
    position_ = std::max(0.0, elapsed - static_cast<double>(unlooped - wanted) / rate());
    if (decoder_ && wanted == next_ - 1) return false;
    try {
      read_frame(wanted);
    } catch (const Error& error) {
      decoder_.reset();
      throw error.in_file(path_);
    }
    return true;
  }

 private:
  static constexpr double kSecondsWorthASeek = 2;
  static constexpr int kHighestRate = 240;

  [[nodiscard]] double rate() const { return static_cast<double>(rate_numerator_) / rate_denominator_; }

  void probe() {
    // The first line of a YUV4MPEG stream gives the size and the rate, with any rotation applied.
    Decoder first_frame(file_, {}, {"-map", "0:v:0", "-frames:v", "1", "-pix_fmt", "gray", "-f", "yuv4mpegpipe"});
    Bytes start(128);
    start.resize(first_frame.read(start));
    const std::string header(text_of(start));
    Size& size = texture_.layout.size;
    const int fields = std::sscanf(header.c_str(), "YUV4MPEG2 W%9d H%9d F%9d:%9d", &size.width, &size.height,
                                   &rate_numerator_, &rate_denominator_);
    if (fields != 4 || std::min({size.width, size.height, rate_numerator_, rate_denominator_}) < 1) {
      throw undecodable("video", first_frame.wait());
    }
    check_picture_size(size);
    if (rate() > kHighestRate) {  // a clock that a file of varying rate gives in place of one
      rate_numerator_ = 60;
      rate_denominator_ = 1;
    }
    frames_ = std::max<std::int64_t>(1, std::llround(measure_seconds(file_, "0:v:0", 1 / rate()) * rate()));
  }

  void read_frame(std::int64_t wanted) {
    const bool far_ahead = static_cast<double>(wanted - next_) > kSecondsWorthASeek * rate();
    if (!decoder_ || wanted < next_ || far_ahead) start_at(wanted);
    for (; next_ <= wanted; ++next_) {
      if (decoder_->read(texture_.texels) < texture_.texels.size()) {
        throw undecodable("video", decoder_->wait());
      }
    }
  }

  // Frames are numbered by their own time stamps, so a frame is the same whichever key frame the decoding began at.
  void start_at(std::int64_t frame) {
    const auto second = std::max<std::int64_t>(0, static_cast<std::int64_t>(static_cast<double>(frame) / rate()) - 1);
    Arguments input_options{"-copyts", "-start_at_zero"};
    if (second > 0) input_options.insert(input_options.end(), {"-noaccurate_seek", "-ss", std::to_string(second)});
    const Size size = texture_.layout.size;
    const std::string filters =
        fmt::format("tpad=stop=-1:stop_mode=clone,fps={}/{}:start_time={},trim=start_pts={},scale={}:{}{}",
                    rate_numerator_, rate_denominator_, second, frame, size.width, size.height, flip_ ? ",vflip" : "");
    decoder_.emplace(
        file_, input_options,
        Arguments{"-map", "0:v:0", "-vf", filters, "-fps_mode", "passthrough", "-pix_fmt", "rgba", "-f", "rawvideo"});
    next_ = frame;
  }

  MemoryFile file_;
  std::string path_;
  bool flip_;
  int rate_numerator_ = 0, rate_denominator_ = 0;
  std::int64_t frames_ = 0;
  std::int64_t next_ = 0;  // the frame that the decoder gives next
  std::optional<Decoder> decoder_;
};

}  // namespace

std::optional<Pcm> decode_compressed_audio(ByteView file) {
  if (!is_installed("ffmpeg")) return std::nullopt;
  const MemoryFile input(file);
  // Mono stays mono, since ffmpeg would spread it over two channels at 0.7 of its level.
  const std::string format =
      fmt::format("aformat=sample_fmts=s16:channel_layouts=mono|stereo:sample_rates={}", kSampleRate);
  Decoder decoder(input, {}, {"-map", "0:a:0", "-af", format, "-f", "wav"});
  Bytes wav;
  // A small file can hold hours of silence. Asking takes a second ffmpeg, so only a long clip is asked for its length.
  if (constexpr std::size_t kLongClipBytes = 60 * limits::kMiB; !decoder.read_rest(wav, kLongClipBytes)) {
    const auto pairs = static_cast<std::size_t>(measure_seconds(input, "0:a:0", 0) * kSampleRate);
    check_decoded_size(pairs * 2 * sizeof(std::int16_t));
    if (!decoder.read_rest(wav, limits::kDecodedMediaBytes)) check_decoded_size(wav.size());
  }
  const ChildProcess::Outcome outcome = decoder.wait();
  std::optional<Pcm> pcm = outcome.status == 0 ? decode_wav(wav) : std::nullopt;
  if (!pcm) throw undecodable("audio", outcome);
  return pcm;
}

std::unique_ptr<Feed> open_video(ByteView file, const std::string& path, bool flip) {
  return is_installed("ffmpeg") ? std::make_unique<Video>(file, path, flip) : nullptr;
}

}  // namespace fragplay::media
