#define STB_VORBIS_HEADER_ONLY
#define STB_VORBIS_NO_STDIO
#include <stb/stb_vorbis.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <memory>

#include "media/formats.h"

#ifdef FRAGPLAY_DR_MP3
#define DR_MP3_NO_STDIO
#include <dr_mp3.h>
#endif

namespace fragplay::media {
namespace {

constexpr std::size_t kFramesAtOnce = 4096;

// Calls read(samples) for up to kFramesAtOnce stereo frames at a time, until it gives none.
template <class Read>
Pcm read_all_frames(unsigned rate, const Read& read) {
  Pcm pcm{.rate = static_cast<int>(rate)};
  for (std::size_t frames = 1; frames > 0;) {
    const std::size_t filled = pcm.samples.size();
    check_decoded_size(filled * sizeof(std::int16_t));
    pcm.samples.resize(filled + 2 * kFramesAtOnce);
    frames = read(&pcm.samples[filled]);
    pcm.samples.resize(filled + 2 * frames);
  }
  return pcm;
}

std::int16_t wav_sample(ByteView data, std::size_t at, std::size_t width, bool is_float) {
  if (!is_float)
    return static_cast<std::int16_t>(width == 1 ? (data[at] - 128) * 256
                                                : data[at + width - 2] | data[at + width - 1] << 8);
  const auto value = std::bit_cast<float>(little_endian(data, at, 4));
  return static_cast<std::int16_t>(std::isnan(value) ? 0 : std::clamp(value * 32768, -32768.0F, 32767.0F));
}

}  // namespace

std::optional<Pcm> decode_wav(ByteView file) {
  if (!has_text(file, 0, "RIFF") || !has_text(file, 8, "WAVE")) return std::nullopt;
  ByteView format, data;
  for (std::size_t at = 12; at + 8 <= file.size() && (format.empty() || data.empty());) {
    // A recorder that could not seek back leaves a length that is too great.
    const ByteView chunk =
        file.subspan(at + 8, std::min<std::size_t>(little_endian(file, at + 4, 4), file.size() - at - 8));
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

std::optional<Pcm> decode_vorbis(ByteView file) {
  if (!has_text(file, 0, "OggS") || !has_text(file, 28, "\1vorbis")) return std::nullopt;
  const int length = static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX));
  int error = 0;
  const std::unique_ptr<stb_vorbis, void (*)(stb_vorbis*)> decoder(
      stb_vorbis_open_memory(file.data(), length, &error, nullptr), stb_vorbis_close);
  if (!decoder) return std::nullopt;
  return read_all_frames(stb_vorbis_get_info(decoder.get()).sample_rate, [&](std::int16_t* samples) {
    return stb_vorbis_get_samples_short_interleaved(decoder.get(), 2, samples, 2 * kFramesAtOnce);
  });
}

ByteView mp3_frames(ByteView file) {
  while (has_text(file, 0, "ID3") && file.size() > 10) {
    const std::size_t length = 10 + (file[6] << 21 | file[7] << 14 | file[8] << 7 | file[9]);
    file = file.subspan(std::min(length, file.size()));
  }
  const bool layer_3 = (big_endian(file, 0, 2) & 0xffe6) == 0xffe2;
  return layer_3 ? file : ByteView();
}

#ifdef FRAGPLAY_DR_MP3
std::optional<Pcm> decode_mp3(ByteView file) {
  const ByteView frames = mp3_frames(file);
  const auto decoder = std::make_unique<drmp3>();
  if (frames.empty() || !drmp3_init_memory(decoder.get(), frames.data(), frames.size(), nullptr)) return std::nullopt;
  const std::unique_ptr<drmp3, void (*)(drmp3*)> opened(decoder.get(), drmp3_uninit);
  Pcm pcm = read_all_frames(decoder->sampleRate, [&](std::int16_t* samples) {
    const std::size_t count = drmp3_read_pcm_frames_s16(decoder.get(), kFramesAtOnce, samples);
    if (decoder->channels == 1) {
      for (std::size_t i = 2 * count; i-- > 0;) samples[i] = samples[i / 2];
    }
    return count;
  });

  // An encoder's tag takes the place of the first frame, and tells how much silence was added at each end. Browsers and
  // ffmpeg cut that off.
  const std::string_view start = text_of(frames).substr(0, 44);
  const std::size_t tag = std::min(start.find("Xing"), start.find("Info"));
  if (tag == std::string_view::npos) return pcm;
  constexpr std::size_t kDecoderDelay = 529;
  const std::uint32_t fields = big_endian(frames, tag + 4, 4);
  const std::size_t encoder = tag + 8 + 4 * std::popcount(fields & 0b1011) + (fields & 0b100 ? 100 : 0);
  const bool has_gaps = has_text(frames, encoder, "LAME") || has_text(frames, encoder, "Lav");
  const std::uint32_t gaps = has_gaps ? big_endian(frames, encoder + 21, 3) : 0;
  const std::size_t lead = (pcm.rate >= 32000 ? 1152 : 576) + (has_gaps ? (gaps >> 12) + kDecoderDelay : 0);
  const std::size_t tail = std::max<std::size_t>(gaps & 0xfff, kDecoderDelay) - kDecoderDelay;
  if (2 * (lead + tail) < pcm.samples.size()) {
    pcm.samples.resize(pcm.samples.size() - 2 * tail);
    pcm.samples.erase(pcm.samples.begin(), pcm.samples.begin() + static_cast<std::ptrdiff_t>(2 * lead));
  }
  return pcm;
}
#else
std::optional<Pcm> decode_mp3(ByteView) { return std::nullopt; }
#endif

}  // namespace fragplay::media
