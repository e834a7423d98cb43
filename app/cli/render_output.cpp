#include "render_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "sources/text_files.h"
#include "unused_options.h"

namespace fragplay::cli {
namespace {

using Kind = RenderOutput::Kind;

struct OutputFormat {
  std::string_view extension;
  Kind kind = Kind::image;
  std::vector<int> bits{8};  // the usual number first
  bool has_alpha = false;
  bool has_quality = false;
  bool needs_ffmpeg = false;
  Bytes (*encode)(const Frame&, const Encoding&) = nullptr;
  VideoFormat video = VideoFormat::mp4;
};

Bytes as_png(const Frame& frame, const Encoding& encoding) {
  if (encoding.bits > 8) return encode_deep_png(frame, encoding.alpha);
  return encoding.alpha ? encode_png_with_alpha(frame) : encode_png(frame);
}
Bytes as_exr(const Frame& frame, const Encoding& encoding) { return encode_exr(frame, encoding.alpha); }
Bytes as_jpeg(const Frame& frame, const Encoding& encoding) {
  return encode_jpeg(frame, encoding.quality.value_or(kUsualPictureQuality));
}

OutputFormat format_for(const std::string& path) {
  const auto film = [](std::string_view extension, VideoFormat video, std::vector<int> bits, bool alpha, bool quality) {
    return OutputFormat{extension, Kind::video, std::move(bits), alpha, quality, true, nullptr, video};
  };
  const std::vector<OutputFormat> formats{
      {.extension = ".png", .bits = {8, 16}, .has_alpha = true, .encode = as_png},
      {.extension = ".exr", .bits = {32}, .has_alpha = true, .encode = as_exr},
      {.extension = ".jpg", .has_quality = true, .encode = as_jpeg},
      {.extension = ".jpeg", .has_quality = true, .encode = as_jpeg},
      {.extension = ".webp", .has_alpha = true, .has_quality = true, .needs_ffmpeg = true, .encode = encode_webp},
      film(".mp4", VideoFormat::mp4, {8, 10}, false, true),
      film(".webm", VideoFormat::webm, {8, 10}, true, true),
      film(".mov", VideoFormat::mov, {10}, true, true),
      film(".mkv", VideoFormat::mkv, {8, 10, 16}, true, false),
      film(".gif", VideoFormat::gif, {8}, true, false),
      {.extension = ".wav", .kind = Kind::sound, .bits = {16}}};
  if (path == "-") return {.extension = "raw", .kind = Kind::raw, .has_alpha = true};
  const auto found = std::ranges::find(formats, sources::extension_of(path), &OutputFormat::extension);
  if (found != formats.end()) return *found;
  throw UsageError(fmt::format(
      "-o takes a .png, .jpg, .webp, .exr, .mp4, .webm, .mov, .mkv, .gif or .wav file, or -, not '{}'", path));
}

void refuse_what_is_lacking(const OutputFormat& format, const EncodingOptions& options) {
  const auto lacks = [&](const char* what) { return fmt::format("a {} file has no {}", format.extension, what); };
  if (options.alpha && !format.has_alpha) refuse_unused("--alpha", lacks("alpha; .png, .mov, .mkv and .webm have"));
  if (options.quality && !format.has_quality) refuse_unused("--quality", lacks("such setting"));
  if (!options.ffmpeg.empty() && !format.needs_ffmpeg) refuse_unused("--ffmpeg", lacks("need of ffmpeg"));
  if (options.bits && !std::ranges::contains(format.bits, *options.bits)) {
    throw UsageError(fmt::format("a {} file takes --bits {}", format.extension, fmt::join(format.bits, " or ")));
  }
  if (!options.alpha || format.kind != Kind::video) return;
  if (format.video == VideoFormat::webm && options.bits > 8) throw UsageError("a .webm file with alpha has 8 bits");
  if (format.video == VideoFormat::mov && options.quality) refuse_unused("--quality", "with alpha, ProRes is 4444");
}

}  // namespace

void EncodingOptions::declare(Command& command) {
  command.flag("--alpha", alpha, "Keep the Image pass's alpha, straight");
  command.integer("--bits", 8, 32, into(bits), "For each channel: 16 for .png, 10 for .mp4 and .webm, either for .mkv");
  command.integer("--quality", 0, 100, into(quality), "From 0 to 100, for .jpg, .webp, .mp4, .webm and .mov");
  const auto add_words = [this](const std::string& text) {
    std::istringstream words(text);
    for (std::string word; words >> std::quoted(word, '"', '\0');) ffmpeg.push_back(word);
  };
  command.custom("--ffmpeg", "OPTIONS", add_words,
                 "ffmpeg's own options for the output, as '-preset slow -tune grain'");
}

RenderOutput render_output_for(const std::string& path, const EncodingOptions& options) {
  const OutputFormat format = format_for(path);
  refuse_what_is_lacking(format, options);
  if (format.needs_ffmpeg) check_has_ffmpeg(path);
  RenderOutput output{
      .kind = format.kind,
      .encoding = {options.alpha, options.bits.value_or(format.bits.front()), options.quality, options.ffmpeg},
      .video = format.video};
  if (!format.encode) return output;
  if (NumberedPath::parse(path)) output.kind = Kind::numbered_images;
  output.encode = [encode = format.encode, encoding = output.encoding, path](const Frame& frame) {
    try {
      return encode(frame, encoding);
    } catch (const Error& error) {
      throw error.in_file(path);
    }
  };
  return output;
}

}  // namespace fragplay::cli
