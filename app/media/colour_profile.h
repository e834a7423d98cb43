#pragma once

#include <memory>

#include "media/formats.h"

namespace fragplay::media {

// An ICC profile, on Little CMS.
class ColourProfile {
 public:
  // What is no profile, or a damaged one, changes nothing, as in the programs that show pictures.
  explicit ColourProfile(ByteView icc);

  // Whether it is for the four inks of print.
  [[nodiscard]] bool is_cmyk() const;
  // False also for sRGB under any name, so that a texture of data keeps its numbers.
  [[nodiscard]] bool changes_colours() const { return changes_colours_; }
  // The raster holds inks for a CMYK profile, where none is zero, and else RGBA.
  void convert_to_srgb(Raster& raster) const;

 private:
  struct Closer {
    void operator()(void* profile) const;
  };
  using Transform = std::unique_ptr<void, void (*)(void*)>;

  [[nodiscard]] bool is_grey() const;
  [[nodiscard]] Transform transform_to_srgb(bool deep) const;
  [[nodiscard]] bool differs_from_srgb() const;

  std::unique_ptr<void, Closer> profile_;
  bool changes_colours_ = false;
};

}  // namespace fragplay::media
