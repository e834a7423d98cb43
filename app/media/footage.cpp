#include "media/footage.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "media/ffmpeg_decoder.h"
#include "media/picture.h"

namespace fragplay::media {

Footage inspect_footage(ByteView file, MediaKind kind) {
  if (kind == MediaKind::image) return {decode_picture(file, Colours::as_stored).layout.size};
  const MemoryFile input(file);
  const PictureFormat format = inspect_pictures(input, "video");
  const Packets packets = list_packets(input, kPictureStream);
  const double seconds = std::max(packets.seconds, 0.001);
  // Where frames come unevenly, ffmpeg may give the rate of their clock.
  constexpr double kMostRate = 240;
  const double mean_rate = static_cast<double>(std::max<std::size_t>(packets.count, 1)) / seconds;
  const bool is_credible = format.rate > 0 && format.rate <= std::max(kMostRate, 2 * mean_rate);
  const double width = std::clamp<double>(std::round(format.size.width * format.pixel_aspect), 1, limits::kImageSide);
  return {{static_cast<int>(width), format.size.height},
          Footage::Motion{seconds, is_credible ? format.rate : mean_rate}};
}

Bytes sound_of_film(ByteView file, double seconds) {
  const MemoryFile input(file);
  if (list_packets(input, kSoundStream, 1).count == 0) return {};
  const auto pairs = static_cast<std::size_t>(std::ceil(seconds * kSampleRate));
  check_decoded_size(pairs * 2 * sizeof(std::int16_t));
  const ChildProcess::Arguments timing{"-copyts", "-start_at_zero"};
  const double start = inspect_pictures(input, "video", timing).first_seconds;
  const std::string filters = fmt::format(
      "asetpts=PTS-({:.6f})/TB,aresample=async=1:first_pts=0,"
      "aformat=sample_fmts=s16:channel_layouts=mono|stereo:sample_rates={},apad,atrim=end_sample={}",
      start, kSampleRate, pairs);
  Decoder decoder(input, timing, {"-map", kSoundStream, "-af", filters, "-f", "wav", kStandardOutput});
  Bytes wav;
  if (!decoder.read_rest(wav, limits::kDecodedMediaBytes)) check_decoded_size(wav.size());
  if (const ChildProcess::Outcome outcome = decoder.wait(); outcome.status != 0) throw undecodable("audio", outcome);
  return wav;
}

}  // namespace fragplay::media
