#include "media/linked/linked_decoders.h"

#define DR_MP3_NO_STDIO
#define STB_VORBIS_HEADER_ONLY
#define STB_VORBIS_NO_STDIO
#include <dr_mp3.h>
#include <stb/stb_vorbis.h>

#include <algorithm>
#include <bit>
#include <climits>

#include "media/stand_in.h"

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

std::optional<Pcm> decode_vorbis(ByteView file) {
  const int length = static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX));
  int error = 0;
  const std::unique_ptr<stb_vorbis, void (*)(stb_vorbis*)> decoder(
      stb_vorbis_open_memory(file.data(), length, &error, nullptr), stb_vorbis_close);
  if (!decoder) return std::nullopt;
  return read_all_frames(stb_vorbis_get_info(decoder.get()).sample_rate, [&](std::int16_t* samples) {
    return stb_vorbis_get_samples_short_interleaved(decoder.get(), 2, samples, 2 * kFramesAtOnce);
  });
}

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

Pcm decode_mp3_or_vorbis(ByteView file) {
  return (is_vorbis(file) ? decode_vorbis(file) : decode_mp3(file)).value_or(Pcm());
}

}  // namespace

constinit const Decoders kLinkedDecoders{
    .paint_stand_in = paint_stand_in, .open_feed = open_feed, .decode_compressed_audio = decode_mp3_or_vorbis};

}  // namespace fragplay::media
