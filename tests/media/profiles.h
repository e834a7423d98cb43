#pragma once

#include <array>

#include "base/bytes.h"

// ICC profiles whose effect is plain to see.
namespace fragplay::test {

[[nodiscard]] Bytes srgb_profile();
// sRGB with its red and green traded.
[[nodiscard]] Bytes profile_with_red_for_green();
[[nodiscard]] Bytes linear_grey_profile();
// CMYK, where the cyan ink alone looks like that in sRGB, no ink is white, and any other is black.
[[nodiscard]] Bytes profile_whose_cyan_is(std::array<std::uint8_t, 3> colour);

// A PNG or JPEG file with a profile put in. In a JPEG it is split, as a large one must be.
[[nodiscard]] Bytes with_profile(Bytes file, const Bytes& profile);

}  // namespace fragplay::test
