#include "media/colour_profile.h"

#define CMS_NO_REGISTER_KEYWORD 1
#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace fragplay::media {
namespace {

bool is_all_grey(const Raster& raster) {
  const std::size_t sample = raster.deep ? 2 : 1;
  for (std::size_t at = 0; at < raster.samples.size(); at += 4 * sample) {
    const auto red = raster.samples.begin() + static_cast<std::ptrdiff_t>(at);
    if (!std::equal(red, red + 2 * sample, red + sample)) return false;
  }
  return true;
}

void make_opaque(Raster& raster) {
  const std::size_t sample = raster.deep ? 2 : 1;
  for (std::size_t at = 3 * sample; at < raster.samples.size(); at += 4 * sample) {
    std::fill_n(&raster.samples[at], sample, 0xff);
  }
}

}  // namespace

void ColourProfile::Closer::operator()(void* profile) const { cmsCloseProfile(profile); }

ColourProfile::ColourProfile(ByteView icc) {
  if (!icc.empty()) profile_.reset(cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())));
  changes_colours_ = profile_ && differs_from_srgb();
  if (!changes_colours_) profile_.reset();
}

bool ColourProfile::is_cmyk() const { return profile_ && cmsGetColorSpace(profile_.get()) == cmsSigCmykData; }
bool ColourProfile::is_grey() const { return profile_ && cmsGetColorSpace(profile_.get()) == cmsSigGrayData; }

// It leaves the fourth sample of each pixel as it is. Null if the profile cannot be used.
ColourProfile::Transform ColourProfile::transform_to_srgb(bool deep) const {
  const cmsUInt32Number depth = BYTES_SH(deep ? 2 : 1);
  const cmsUInt32Number rgba = COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1) | depth;
  const cmsUInt32Number source = is_cmyk()   ? COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4) | depth
                                 : is_grey() ? COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | depth
                                             : rgba;
  // Little CMS's shortcuts are made for 8 bits of colour.
  const cmsUInt32Number flags = cmsFLAGS_BLACKPOINTCOMPENSATION | (deep || is_grey() ? cmsFLAGS_NOOPTIMIZE : 0);
  const std::unique_ptr<void, Closer> srgb(cmsCreate_sRGBProfile());
  return {cmsCreateTransform(profile_.get(), source, srgb.get(), rgba, INTENT_PERCEPTUAL, flags), cmsDeleteTransform};
}

bool ColourProfile::differs_from_srgb() const {
  const Transform transform = transform_to_srgb(false);
  if (!transform || is_cmyk()) return transform != nullptr;
  constexpr std::array<std::uint8_t, 8> kLevels{0, 8, 24, 64, 112, 160, 208, 255};
  Bytes colours;
  for (const std::uint8_t red : kLevels) {
    for (const std::uint8_t green : kLevels) {
      for (const std::uint8_t blue : kLevels) {
        if (!is_grey() || (red == green && red == blue)) colours.insert(colours.end(), {red, green, blue, 0});
      }
    }
  }
  Bytes converted = colours;
  cmsDoTransform(transform.get(), colours.data(), converted.data(), static_cast<cmsUInt32Number>(colours.size() / 4));
  return !std::ranges::equal(colours, converted, [](int before, int after) { return std::abs(before - after) <= 1; });
}

void ColourProfile::convert_to_srgb(Raster& raster) const {
  if (!changes_colours_ || (is_grey() && !is_all_grey(raster))) return;
  const Transform transform = transform_to_srgb(raster.deep);
  if (!transform) throw undecodable_image("its colour profile cannot be applied");
  std::uint8_t* const samples = raster.samples.data();
  cmsDoTransform(transform.get(), samples, samples, static_cast<cmsUInt32Number>(raster.size.area()));
  if (is_cmyk()) make_opaque(raster);
}

}  // namespace fragplay::media
