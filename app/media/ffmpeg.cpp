#include "media/ffmpeg.h"

#include <fmt/format.h>

#include "media/ffmpeg_decoder.h"
#include "media/image_tags.h"

namespace fragplay::media {
namespace {

// Only some versions of ffmpeg obey the Exif data of these formats.
ChildProcess::Arguments turning_options(ByteView file) {
  const bool has_exif = is_jpeg(file) || is_png(file) || is_tiff(file) || is_webp(file);
  return has_exif ? ChildProcess::Arguments{"-noautorotate"} : ChildProcess::Arguments();
}

}  // namespace

Pcm decode_compressed_audio(ByteView file) {
  const MemoryFile input(file);
  // Mono stays mono, since ffmpeg would spread it over two channels at 0.7 of its level.
  const std::string format =
      fmt::format("aformat=sample_fmts=s16:channel_layouts=mono|stereo:sample_rates={}", kSampleRate);
  Decoder decoder(input, {}, {"-map", kSoundStream, "-af", format, "-f", "wav", kStandardOutput});
  Bytes wav;
  // A small file can hold hours of silence. Asking takes a second ffmpeg, so only a long clip is asked for its length.
  if (constexpr std::size_t kLongClipBytes = 60 * limits::kMiB; !decoder.read_rest(wav, kLongClipBytes)) {
    const auto pairs = static_cast<std::size_t>(list_packets(input, kSoundStream).seconds * kSampleRate);
    check_decoded_size(pairs * 2 * sizeof(std::int16_t));
    if (!decoder.read_rest(wav, limits::kDecodedMediaBytes)) check_decoded_size(wav.size());
  }
  const ChildProcess::Outcome outcome = decoder.wait();
  std::optional<Pcm> pcm = outcome.status == 0 ? decode_wav(wav) : std::nullopt;
  if (!pcm) throw undecodable("audio", outcome);
  return *std::move(pcm);
}

Bytes png_through_ffmpeg(ByteView file) {
  const MemoryFile input(file);
  const PictureFormat format = inspect_pictures(input, "an image", turning_options(file));
  Decoder decoder(input, turning_options(file),
                  {"-map", kPictureStream, "-frames:v", "1", "-vf",
                   format.filters + ":flags=bicubic+accurate_rnd+full_chroma_int,format=rgba|rgba64be", "-c:v", "png",
                   "-compression_level", "0", "-f", "image2pipe", kStandardOutput});
  Bytes png;
  if (!decoder.read_rest(png, limits::kFileBytes)) check_decoded_size(png.size());
  // ffmpeg goes on through damage, and makes up what is missing.
  const ChildProcess::Outcome outcome = decoder.wait();
  if (outcome.status != 0 || !outcome.messages.empty() || png.empty()) throw undecodable("an image", outcome);
  return png;
}

Size size_through_ffmpeg(ByteView file) { return inspect_pictures(MemoryFile(file), "an image").size; }

std::optional<MediaKind> kind_through_ffmpeg(ByteView file) {
  const MemoryFile input(file);
  const std::size_t pictures = list_packets(input, kPictureStream, 2).count;
  if (pictures > 0) return pictures == 1 ? MediaKind::image : MediaKind::video;
  return list_packets(input, kSoundStream, 1).count > 0 ? std::optional(MediaKind::music) : std::nullopt;
}

}  // namespace fragplay::media
