#pragma once

#include <memory>
#include <string>

#include "media/film.h"
#include "media/formats.h"
#include "media/stock.h"

namespace fragplay::media {

enum class Colours : std::uint8_t {
  as_seen,    // through the file's colour profile, into sRGB
  as_stored,  // as Shadertoy reads its stock files
};

// What feeds the inputs that name no file: a microphone or a webcam.
class LiveFeeds {
 public:
  // Null for media that no device can feed. Any thread may call this.
  [[nodiscard]] virtual std::unique_ptr<Feed> open(const Media& media, const Channel& channel) = 0;

 protected:
  ~LiveFeeds() = default;
};

// What a program can make of media. A standalone player is given less than fragplay is, and links no more than that.
// The defaults are the least: pictures that stb_image reads, volumes and blanks.
struct Decoders {
  // Upright, top row first.
  TextureData (*decode_picture)(ByteView file, Colours colours) = [](ByteView file, Colours) {
    return decode_image(file);
  };
  // Without these two, stand-ins, audio and video are blank.
  void (*paint_stand_in)(TextureData& texture, const Stock* stock) = nullptr;
  std::unique_ptr<Feed> (*open_feed)(const Media& media, const Channel& channel, const Decoders& decoders) = nullptr;
  // Without these two, only plain WAV files and reels can be played.
  Pcm (*decode_compressed_audio)(ByteView file) = nullptr;
  std::unique_ptr<Film> (*open_video)(ByteView file, const std::string& path, bool flip) = nullptr;
  LiveFeeds* live = nullptr;  // Without it, those inputs are blank.
};

// fragplay's own, which no standalone player has.
extern const Decoders kAllDecoders;

}  // namespace fragplay::media
