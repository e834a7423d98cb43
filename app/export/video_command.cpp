#include <fmt/format.h>

#include <algorithm>

#include "export/video_sink.h"

namespace fragplay {
namespace {

using Arguments = std::vector<std::string>;

void add(Arguments& arguments, std::initializer_list<std::string> more) { arguments.insert(arguments.end(), more); }

// Short enough for a command line, and not cut within a character.
std::string tag_text(const std::string& text) {
  std::size_t length = std::min<std::size_t>(text.size(), 1000);
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;
  return printable(text.substr(0, length));
}

// Takes the user's filters out of `options`, where they would take the place of ours. Each ends with a comma.
std::string take_filters(Arguments& options) {
  std::string filters;
  for (std::size_t at = 0; at + 1 < options.size();) {
    if (options[at] == "-vf" || options[at] == "-filter:v") {
      filters += options[at + 1] + ",";
      const auto option = options.begin() + static_cast<std::ptrdiff_t>(at);
      options.erase(option, option + 2);
    } else {
      ++at;
    }
  }
  return filters;
}

// `best` and `worst` are those for a quality of 100 and of 0.
std::string rate_factor(const Encoding& encoding, int usual, int best, int worst) {
  return std::to_string(encoding.quality ? worst - *encoding.quality * (worst - best) / 100 : usual);
}

void add_codec_options(Arguments& arguments, const Video& video) {
  const Encoding& encoding = video.encoding;
  const char* const yuv420 = encoding.alpha ? "yuva420p" : encoding.bits > 8 ? "yuv420p10le" : "yuv420p";
  switch (video.format) {
    case VideoFormat::mp4:  // A factor of 0 is lossless, in a profile that few players have.
      return add(arguments, {"-c:v", "libx264", "-pix_fmt", yuv420, "-crf", rate_factor(encoding, 17, 1, 51), "-preset",
                             "fast", "-movflags", "+faststart", "-f", "mp4"});
    case VideoFormat::webm:
      return add(arguments, {"-c:v", "libvpx-vp9", "-pix_fmt", yuv420, "-crf", rate_factor(encoding, 24, 1, 63), "-b:v",
                             "0", "-cpu-used", "4", "-row-mt", "1", "-f", "webm"});
    case VideoFormat::mov: {
      constexpr int kHighQuality = 3, k4444 = 4;  // after Proxy, LT and the standard profile
      const int profile = encoding.alpha ? k4444 : std::min(encoding.quality.value_or(100) / 25, kHighQuality);
      return add(arguments, {"-c:v", "prores_ks", "-pix_fmt", encoding.alpha ? "yuva444p10le" : "yuv422p10le",
                             "-profile:v", std::to_string(profile), "-movflags", "+write_colr", "-f", "mov"});
    }
    case VideoFormat::mkv: {
      const std::string deep = fmt::format("gbr{}p{}le", encoding.alpha ? "a" : "", encoding.bits);
      // Level 3 codes slices in parallel, and silently garbles a picture that is too small to slice.
      const bool is_tiny = std::min(video.size.width, video.size.height) < 16;
      return add(arguments, {"-c:v", "ffv1", "-pix_fmt",
                             encoding.bits > 8 ? deep
                             : encoding.alpha  ? "bgra"
                                               : "bgr0",
                             "-level", is_tiny ? "1" : "3", "-g", "1", "-f", "matroska"});
    }
    case VideoFormat::gif: return add(arguments, {"-f", "gif"});
  }
}

void add_filters(Arguments& arguments, const Video& video, const std::string& users) {
  // Frames come bottom row first, and flipping costs ffmpeg nothing.
  std::string filters = "vflip," + users;
  if (video.format == VideoFormat::gif) {
    if (video.fps > kMostGifFps) filters += fmt::format("fps={}:eof_action=pass,", kMostGifFps);
    // One palette for the whole film would hold every frame in memory until the end.
    filters += "split[a][b];[a]palettegen=stats_mode=single[palette];[b][palette]paletteuse=new=1";
    return add(arguments, {"-filter_complex", filters});
  }
  // The tags go on the frames: since version 7, those win over the encoder's options.
  const std::string tags = "setparams=color_primaries=bt709:color_trc=iec61966-2-1";
  if (video.format == VideoFormat::mkv) return add(arguments, {"-vf", filters + tags + ":range=pc:colorspace=gbr"});
  if (video.needs_padding()) {
    const int right = video.size.width % 2;
    const int bottom = video.size.height % 2;
    filters += fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", right, bottom);
  }
  // Left alone, ffmpeg converts with the BT.601 matrix and says nothing, and players then assume BT.709.
  filters += "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp,";
  add(arguments, {"-vf", filters + tags + ":range=tv:colorspace=bt709", "-chroma_sample_location", "center"});
}

void add_sound(Arguments& arguments, const Video& video) {
  add(arguments, {"-f", "wav", "-i", "file:" + video.sound_path, "-c:a"});
  switch (video.format) {
    case VideoFormat::mov: return add(arguments, {"pcm_s16le"});
    case VideoFormat::mkv: return add(arguments, {"flac"});
    default: return add(arguments, {video.format == VideoFormat::mp4 ? "aac" : "libopus", "-b:a", "192k"});
  }
}

}  // namespace

// "file:" keeps a path from being taken for an option or a protocol.
Arguments ffmpeg_command(const Video& video, const std::string& output) {
  const Encoding& encoding = video.encoding;
  Arguments arguments{"ffmpeg", "-hide_banner", "-nostdin", "-loglevel", "error", "-xerror", "-y"};
  add(arguments, {"-f", "rawvideo", "-pixel_format",
                  encoding.bits > 8 ? "rgba64be"
                  : encoding.alpha  ? "rgba"
                                    : "rgb0",
                  "-video_size", fmt::format("{}x{}", video.size.width, video.size.height), "-framerate",
                  fmt::format("{}", video.fps), "-i", "pipe:0"});
  if (!video.sound_path.empty()) add_sound(arguments, video);
  Arguments users = encoding.ffmpeg_options;
  add_filters(arguments, video, take_filters(users));
  add_codec_options(arguments, video);
  add(arguments, {"-metadata", "title=" + tag_text(video.credits.title), "-metadata",
                  "artist=" + tag_text(video.credits.author), "-fflags", "+bitexact"});
  arguments.insert(arguments.end(), users.begin(), users.end());  // The last of two alike wins.
  arguments.push_back("file:" + output);
  return arguments;
}

}  // namespace fragplay
