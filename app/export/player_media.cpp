#include "export/player_media.h"

#include <fmt/format.h>

#include "export/image_sinks.h"
#include "media/audio.h"
#include "media/ffmpeg.h"
#include "media/picture.h"
#include "media/reel.h"
#include "media/substitutes.h"
#include "media/texture.h"

namespace fragplay {
namespace {

constexpr std::size_t kMostLosslessReelBytes = 32 * limits::kMiB;

bool is_opaque(const TextureData& picture) {
  for (std::size_t alpha = 3; alpha < picture.texels.size(); alpha += 4) {
    if (picture.texels[alpha] != 255) return false;
  }
  return true;
}

// These two take rgba8 with the bottom row first.
Frame frame_of(const TextureData& picture) {
  return {0, picture.layout, {picture.texels.data(), row_bytes(picture.layout)}};
}

Bytes png_of_picture(const TextureData& picture) {
  return is_opaque(picture) ? encode_png(frame_of(picture)) : encode_png_with_alpha(frame_of(picture));
}

Bytes plain_picture(ByteView file, media::Colours colours) {
  TextureData picture = media::decode_picture(file, colours);
  if (picture.layout.format == TexelFormat::rgba32f) return media::volume_file(picture);
  media::flip_rows(picture);
  return png_of_picture(picture);
}

enum class Fidelity : std::uint8_t { exact, close };

// Empty if that would be too large for its fidelity.
std::optional<Bytes> reel_of(media::Film& film, Fidelity fidelity) {
  const std::size_t most_bytes = fidelity == Fidelity::exact ? kMostLosslessReelBytes : limits::kUnpackedBundleBytes;
  Bytes reel = media::empty_reel(film.length());
  for (std::optional<media::Film::Milliseconds> start = 0; start; start = film.next_start()) {
    film.show(*start);
    const TextureData& frame = film.texture();
    const bool as_jpeg = fidelity == Fidelity::close && is_opaque(frame);
    media::append_to_reel(reel, *start, as_jpeg ? encode_jpeg(frame_of(frame)) : png_of_picture(frame));
    if (reel.size() > most_bytes) return std::nullopt;
  }
  return reel;
}

// These return what the file has become, or nothing if it stays as it is.
std::string convert_video(Bytes& file, const std::string& path) {
  if (media::is_reel(file)) return {};
  const std::unique_ptr<media::Film> film = media::open_video(file, path, true);
  for (const Fidelity fidelity : {Fidelity::exact, Fidelity::close}) {
    if (std::optional<Bytes> reel = reel_of(*film, fidelity)) {
      file = *std::move(reel);
      return fidelity == Fidelity::exact ? "a PNG for each frame" : "a JPEG for each frame, which loses a little";
    }
  }
  throw Error(path,
              fmt::format("as a picture for each frame, which a program or a page needs, is past the limit of {} MiB",
                          limits::kUnpackedBundleBytes / limits::kMiB),
              "shorten it or scale it down, or pack a bundle");
}

std::string convert_picture(Bytes& file, media::Colours colours) {
  if (media::is_plain_picture(file, colours)) return {};
  file = plain_picture(file, colours);
  return media::is_volume(file) ? "plain floats" : "a PNG in sRGB";
}

std::string convert_audio(Media& music) {
  if (media::plays_standalone(music.files.front())) return {};
  music.files.front() = media::wav_file(*media::decode_audio(music, media::kAllDecoders));
  return "WAV; the player also decodes MP3 and Ogg Vorbis, which are far smaller";
}

}  // namespace

void convert_for_player(Media& media, const Notify& notify) {
  std::string form;
  for (std::size_t i = 0; i < media.files.size() && media.kind != MediaKind::volume; ++i) {
    try {
      const std::string became = media::is_audio(media.kind) ? convert_audio(media)
                                 : media::is_video(media.kind)
                                     ? convert_video(media.files[i], media.paths[i])
                                     : convert_picture(media.files[i], media::colours_of(media));
      if (!became.empty()) form = became;
    } catch (const Error& error) {
      throw error.in_file(media.paths[i]);
    }
  }
  if (!form.empty()) notify(fmt::format("'{}' goes in as {}", media::display_name(media), form));
}

}  // namespace fragplay
