#include <algorithm>
#include <bit>
#include <cmath>

#include "media/audio.h"
#include "media/formats.h"

namespace fragplay::media {
namespace {

std::int16_t wav_sample(ByteView data, std::size_t at, std::size_t width, bool is_float) {
  if (width == 1) return static_cast<std::int16_t>((data[at] - 128) * 256);
  if (!is_float) return static_cast<std::int16_t>(data[at + width - 2] | data[at + width - 1] << 8);
  const auto value = std::bit_cast<float>(little_endian(data, at, 4));
  return static_cast<std::int16_t>(std::isnan(value) ? 0 : std::clamp(value * 32768, -32768.0F, 32767.0F));
}

}  // namespace

bool is_wav(ByteView file) { return has_text(file, 0, "RIFF") && has_text(file, 8, "WAVE"); }

std::optional<Pcm> decode_wav(ByteView file) {
  if (!is_wav(file)) return std::nullopt;
  ByteView format, data;
  for (std::size_t at = 12; at + 8 <= file.size() && (format.empty() || data.empty());) {
    // A recorder that could not seek back leaves a length that is too great, or zero.
    const std::size_t stated = little_endian(file, at + 4, 4);
    const ByteView rest = file.subspan(at + 8);
    const bool unfinished = stated > rest.size() || (stated == 0 && has_text(file, at, "data"));
    const ByteView chunk = unfinished ? rest : rest.first(stated);
    if (has_text(file, at, "fmt ")) format = chunk;
    if (has_text(file, at, "data")) data = chunk;
    at += 8 + chunk.size() + chunk.size() % 2;
  }
  constexpr unsigned kInteger = 1, kFloat = 3, kExtensible = 0xfffe;
  const unsigned coding = little_endian(format, little_endian(format, 0, 2) == kExtensible ? 24 : 0, 2);
  const std::size_t channels = little_endian(format, 2, 2);
  const std::size_t width = (little_endian(format, 14, 2) + 7) / 8;
  const bool known = (coding == kInteger && width >= 1 && width <= 4) || (coding == kFloat && width == 4);
  if (!known || channels < 1 || channels > 2) return std::nullopt;

  const std::size_t frames = data.size() / (channels * width);
  check_decoded_size(frames * 2 * sizeof(std::int16_t));
  Pcm pcm{std::vector<std::int16_t>(2 * frames), static_cast<int>(little_endian(format, 4, 4))};
  for (std::size_t i = 0; i < pcm.samples.size(); ++i) {
    pcm.samples[i] = wav_sample(data, (channels == 2 ? i : i / 2) * width, width, coding == kFloat);
  }
  return pcm;
}

Bytes wav_header(std::int64_t pairs) {
  if (pairs > (UINT32_MAX - 36) / 4) {
    throw Error("", "the sound is too long for a WAV file, whose limit is 6 hours and 45 minutes",
                "render it in parts, with --range");
  }
  const auto length = static_cast<std::uint32_t>(4 * pairs);
  constexpr std::uint32_t kInteger = 1, kChannels = 2, kBits = 16, kPairBytes = 4;
  Bytes header;
  const auto add_text = [&](std::string_view text) { header.insert(header.end(), text.begin(), text.end()); };
  const auto add_number = [&](std::uint32_t value, int bytes) { append_little_endian(header, value, bytes); };
  add_text("RIFF");
  add_number(36 + length, 4);
  add_text("WAVEfmt ");
  add_number(16, 4);
  add_number(kInteger, 2);
  add_number(kChannels, 2);
  add_number(kSampleRate, 4);
  add_number(kSampleRate * kPairBytes, 4);
  add_number(kPairBytes, 2);
  add_number(kBits, 2);
  add_text("data");
  add_number(length, 4);
  return header;
}

Bytes wav_file(const AudioClip& clip) {
  Bytes file = wav_header(static_cast<std::int64_t>(clip.frames()));
  const ByteView data = bytes_of(clip.samples);
  file.insert(file.end(), data.begin(), data.end());
  return file;
}

bool is_vorbis(ByteView file) {
  constexpr std::size_t kHeader = 28, kChannels = 39;
  return has_text(file, 0, "OggS") && has_text(file, kHeader, "\1vorbis") && little_endian(file, kChannels, 1) <= 2;
}

ByteView mp3_frames(ByteView file) {
  while (has_text(file, 0, "ID3") && file.size() > 10) {
    const std::size_t length = 10 + (file[6] << 21 | file[7] << 14 | file[8] << 7 | file[9]);
    file = file.subspan(std::min(length, file.size()));
  }
  const bool layer_3 = (big_endian(file, 0, 2) & 0xffe6) == 0xffe2;
  return layer_3 ? file : ByteView();
}

}  // namespace fragplay::media
