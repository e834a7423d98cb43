#include "profiles.h"

#define CMS_NO_REGISTER_KEYWORD 1
#include <lcms2.h>
#include <libdeflate.h>

#include <algorithm>
#include <string>

namespace fragplay::test {
namespace {

Bytes saved_and_closed(cmsHPROFILE profile) {
  cmsUInt32Number length = 0;
  cmsSaveProfileToMem(profile, nullptr, &length);
  Bytes icc(length);
  cmsSaveProfileToMem(profile, icc.data(), &length);
  cmsCloseProfile(profile);
  return icc;
}

std::string big_endian_text(std::size_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> 8 * bytes);
  return text;
}

std::string png_profile_chunk(const Bytes& profile) {
  libdeflate_compressor* const compressor = libdeflate_alloc_compressor(1);
  std::string packed(profile.size() + 100, '\0');
  packed.resize(libdeflate_zlib_compress(compressor, profile.data(), profile.size(), packed.data(), packed.size()));
  libdeflate_free_compressor(compressor);
  const std::string body = "iCCPname" + std::string(2, '\0') + packed;
  return big_endian_text(body.size() - 4, 4) + body + big_endian_text(libdeflate_crc32(0, body.data(), body.size()), 4);
}

std::string jpeg_profile_segment(ByteView piece, char number) {
  const std::string body = std::string("ICC_PROFILE") + '\0' + number + '\2' + std::string(text_of(piece));
  return "\xff\xe2" + big_endian_text(body.size() + 2, 2) + body;
}

}  // namespace

Bytes srgb_profile() { return saved_and_closed(cmsCreate_sRGBProfile()); }

Bytes profile_with_red_for_green() {
  Bytes icc = srgb_profile();
  std::swap(icc[text_of(icc).find("rXYZ")], icc[text_of(icc).find("gXYZ")]);
  return icc;
}

Bytes linear_grey_profile() {
  cmsToneCurve* const curve = cmsBuildGamma(nullptr, 1);
  cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
  cmsFreeToneCurve(curve);
  return saved_and_closed(profile);
}

Bytes profile_whose_cyan_is(std::array<std::uint8_t, 3> colour) {
  // The table has the 16 corners of the four inks, with cyan changing slowest.
  std::array<std::array<std::uint8_t, 3>, 16> corners{{{255, 255, 255}}};
  corners[8] = colour;
  std::array<cmsUInt16Number, 3 * 16> table{};
  cmsHPROFILE srgb = cmsCreate_sRGBProfile();
  cmsHPROFILE lab = cmsCreateLab4Profile(nullptr);
  cmsHTRANSFORM to_lab =
      cmsCreateTransform(srgb, TYPE_RGB_8, lab, TYPE_LabV2_16, INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
  cmsDoTransform(to_lab, corners.data(), table.data(), corners.size());
  cmsDeleteTransform(to_lab);
  cmsCloseProfile(lab);
  cmsCloseProfile(srgb);

  cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
  cmsSetProfileVersion(profile, 2.4);  // In version 4, black would have to be a fixed dark grey.
  cmsSetDeviceClass(profile, cmsSigInputClass);
  cmsSetColorSpace(profile, cmsSigCmykData);
  cmsSetPCS(profile, cmsSigLabData);
  cmsPipeline* const pipeline = cmsPipelineAlloc(nullptr, 4, 3);
  for (cmsStage* stage :
       {cmsStageAllocToneCurves(nullptr, 4, nullptr), cmsStageAllocCLut16bit(nullptr, 2, 4, 3, table.data()),
        cmsStageAllocToneCurves(nullptr, 3, nullptr)}) {
    cmsPipelineInsertStage(pipeline, cmsAT_END, stage);
  }
  cmsWriteTag(profile, cmsSigAToB0Tag, pipeline);
  cmsPipelineFree(pipeline);
  return saved_and_closed(profile);
}

Bytes with_profile(Bytes file, const Bytes& profile) {
  constexpr int kAfterPngHeader = 33, kAfterJpegMark = 2;
  const bool is_png = file[1] == 'P';
  const ByteView whole = profile;
  const std::string added =
      is_png ? png_profile_chunk(profile)
             : jpeg_profile_segment(whole.first(100), 1) + jpeg_profile_segment(whole.subspan(100), 2);
  file.insert(file.begin() + (is_png ? kAfterPngHeader : kAfterJpegMark), added.begin(), added.end());
  return file;
}

}  // namespace fragplay::test
