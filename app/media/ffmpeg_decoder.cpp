#include "media/ffmpeg_decoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "base/numbers.h"
#include "media/formats.h"

namespace fragplay::media {
namespace {

using Arguments = ChildProcess::Arguments;

// Only formats that hold their own data: a playlist in disguise could name other files, or addresses.
constexpr const char* kSelfContainedFormats =
    // Video, and containers
    "apng,asf,av1,avi,bink,dirac,dnxhd,dv,flic,flv,gif,gxf,h261,h263,h264,hevc,ivf,m4v,matroska,mjpeg,mov,mpeg,mpegts,"
    "mpegvideo,mxf,nsv,nut,obu,ogg,rm,roq,smk,swf,vc1,vvc,webp_anim,wtv,yuv4mpegpipe,"
    // Sound
    "aac,ac3,aiff,amr,ape,au,caf,dsf,dts,dtshd,eac3,flac,iff,ircam,libopenmpt,loas,mlp,mp3,mpc,mpc8,nistsphere,oma,qoa,"
    "shn,sox,tak,truehd,tta,voc,w64,wav,wv,xwma,"
    // Pictures
    "bmp_pipe,dds_pipe,dpx_pipe,exr_pipe,fits,gif_pipe,hdr_pipe,ico,j2k_pipe,jpeg_pipe,jpegls_pipe,jpegxl_anim,"
    "jpegxl_pipe,pam_pipe,pbm_pipe,pcx_pipe,pfm_pipe,pgm_pipe,pgx_pipe,phm_pipe,png_pipe,ppm_pipe,psd_pipe,qdraw_pipe,"
    "qoi_pipe,sgi_pipe,sunrast_pipe,svg_pipe,tiff_pipe,webp_pipe,xbm_pipe,xpm_pipe,xwd_pipe";

// BT.2408 has white at 203 nits. Up to half of that stays as it is, and the rest, to 1,000 nits, is compressed.
constexpr const char* kToneMapping =
    "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:param=0.5:peak=4.926:desat=0,"
    "zscale=t=iec61966-2-1,format=gbrp16le";

constexpr double kNoTimeStamp = -9e18;  // or less

// The time that some packets cover.
class Span {
 public:
  void add(double start, double duration) {
    first_ = std::min(first_, start);
    last_ = std::max(last_, start);
    end_ = std::max(end_, start + duration);
    ++count_;
  }

  // A last packet that has no duration gets the mean of the others'.
  [[nodiscard]] double length() const {
    return end_ > last_ ? end_ - first_ : count_ > 1 ? (last_ - first_) * count_ / (count_ - 1) : 0;
  }

 private:
  double first_ = -kNoTimeStamp, last_ = kNoTimeStamp, end_ = kNoTimeStamp, count_ = 0;
};

Arguments decoder_command(const Arguments& input_options, const Arguments& output_options) {
  Arguments words{"ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "level+error"};
  const Arguments safeguards{"-protocol_whitelist", "file,fd", "-format_whitelist", kSelfContainedFormats};
  const Arguments input{"-i", MemoryFile::kPath, "-map_metadata", "-1", "-map_chapters", "-1"};
  for (const Arguments& part : {safeguards, input_options, input, output_options}) {
    words.insert(words.end(), part.begin(), part.end());
  }
  return words;
}

void refuse_a_stall(double idle_seconds) {
  if (idle_seconds < limits::kDecoderSeconds) return;
  throw Error("", fmt::format("is past the limit of {} s in which ffmpeg decodes nothing", limits::kDecoderSeconds),
              "check that another program can play it");
}

// What follows the first `label` in `text`, up to one of `ends`.
std::string_view value_after(std::string_view text, std::string_view label, std::string_view ends = " \n") {
  const std::size_t at = text.find(label);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + label.size());
  return text.substr(0, text.find_first_of(ends));
}

// Empty unless it is positive.
std::optional<double> ratio_after(std::string_view text, std::string_view label) {
  const auto ratio = parse_pair(value_after(text, label, ", \r\n"), "/");
  if (!ratio || ratio->front() == 0 || ratio->back() == 0) return std::nullopt;
  return static_cast<double>(ratio->front()) / ratio->back();
}

// `colours` is what the showinfo filter says of them.
std::string filters_for(Size size, std::string_view colours) {
  const std::string_view transfer = value_after(colours, "color_trc:");
  const bool has_matrix = value_after(colours, "color_space:") != "unknown";
  const std::string scale = fmt::format("scale={}:{}", size.width, size.height);
  if (transfer == "smpte2084" || transfer == "arib-std-b67") {
    const bool has_primaries = value_after(colours, "color_primaries:") != "unknown";
    return fmt::format("setparams=colorspace={}:color_primaries={},{},{}", has_matrix ? "auto" : "bt2020nc",
                       has_primaries ? "auto" : "bt2020", kToneMapping, scale);
  }
  // Where a file does not say, players go by its size, and ffmpeg takes BT.601 whatever that is.
  const bool high_definition = std::max(size.width, size.height) >= 1280 || std::min(size.width, size.height) > 576;
  return !has_matrix && high_definition ? scale + ":in_color_matrix=bt709" : scale;
}

}  // namespace

Decoder::Decoder(const MemoryFile& file, const Arguments& input_options, const Arguments& output_options)
    : ChildProcess(decoder_command(input_options, output_options), file, refuse_a_stall) {}

Error undecodable(const std::string& kind, const ChildProcess::Outcome& outcome) {
  if (outcome.messages.contains("not on whitelist")) {
    return {"", fmt::format("cannot be decoded as {}: it is a playlist, or in a container that is not accepted", kind),
            "convert it to a file such as PNG, MP4 or FLAC"};
  }
  std::string_view complaint = value_after(outcome.messages, "[error] ", "\n");
  if (complaint.empty()) complaint = value_after(outcome.messages, "[fatal] ", "\n");
  if (const std::string input = fmt::format("{}: ", MemoryFile::kPath); complaint.starts_with(input)) {
    complaint.remove_prefix(input.size());
  }
  const std::string reason =
      complaint.empty() ? fmt::format("it ended early, with status {}", outcome.status) : std::string(complaint);
  return {"", fmt::format("cannot be decoded as {} (ffmpeg: {})", kind, reason),
          "check that another program can open it"};
}

Packets list_packets(const MemoryFile& file, const std::string& stream, std::optional<int> most) {
  Arguments options{"-map", stream, "-c", "copy", "-f", "framecrc", kStandardOutput};
  if (most) options.insert(options.begin(), {"-frames", std::to_string(*most)});
  Bytes listing;
  (void)Decoder(file, {}, options).read_rest(listing, 256 * limits::kMiB);

  Packets packets{.codec = std::string(value_after(text_of(listing), "#codec_id 0: "))};
  double tick_numerator = 0, tick_denominator = 1;
  Span decoded, shown;
  bool all_have_a_start = true;
  for (std::string_view rest = text_of(listing); !rest.empty();) {
    const std::string line(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    double decoding = 0, start = 0, duration = 0;
    if (std::sscanf(line.c_str(), "0, %lf, %lf, %lf", &decoding, &start, &duration) == 3) {
      ++packets.count;
      packets.have_side_data |= line.contains("S=");
      all_have_a_start = all_have_a_start && start > kNoTimeStamp;
      if (decoding > kNoTimeStamp) decoded.add(decoding, duration);
      shown.add(std::max(start, 0.0), duration + std::min(start, 0.0));  // What lies before zero has been cut off.
    } else {
      std::sscanf(line.c_str(), "#tb 0: %lf/%lf", &tick_numerator, &tick_denominator);
    }
  }
  // AVI and MPEG-PS do not say when each frame is shown.
  const double ticks = (all_have_a_start ? shown : decoded).length();
  packets.seconds = std::min(ticks * tick_numerator / std::max(tick_denominator, 1.0), 1e9);
  return packets;
}

PictureFormat inspect_pictures(const MemoryFile& file, const std::string& kind, Arguments input_options) {
  input_options.insert(input_options.end(), {"-loglevel", "level+info"});
  Decoder first_frame(file, input_options,
                      {"-map", kPictureStream, "-frames:v", "1", "-vf", "trim=end_frame=1,showinfo", "-pix_fmt", "gray",
                       "-f", "yuv4mpegpipe", kStandardOutput});
  Bytes start(128);
  start.resize(first_frame.read(start));
  Size size;
  std::sscanf(std::string(text_of(start)).c_str(), "YUV4MPEG2 W%9d H%9d", &size.width, &size.height);
  check_picture_size(size);
  const ChildProcess::Outcome outcome = first_frame.wait();
  if (size.width < 1 || size.height < 1) throw undecodable(kind, outcome);
  const std::string_view messages = outcome.messages;
  const auto from_last = [&](std::string_view label) {
    return messages.substr(std::min(messages.rfind(label), messages.size()));
  };
  PictureFormat format{size, filters_for(size, from_last("color_range:"))};
  std::sscanf(std::string(from_last(" pts:")).c_str(), " pts: %18lld", &format.first_time_stamp);
  const double tick = ratio_after(from_last("config in time_base:"), "time_base: ").value_or(0);
  format.first_seconds = tick * static_cast<double>(format.first_time_stamp);
  format.rate = ratio_after(from_last("config in time_base:"), "frame_rate: ").value_or(0);
  format.pixel_aspect = ratio_after(from_last(" sar:"), " sar:").value_or(1);
  return format;
}

}  // namespace fragplay::media
