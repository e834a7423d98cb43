#pragma once

#include <array>
#include <string_view>

// How fragplay.toml spells each enumeration, in the order of its values.
namespace fragplay::sources {

template <std::size_t kCount>
using Words = std::array<std::string_view, kCount>;

inline constexpr Words<3> kUnfedWords{"black", "missing", "stand-in"};
inline constexpr Words<4> kPassWords{"buffer", "cubemap", "image", "sound"};
inline constexpr Words<3> kFilterWords{"nearest", "linear", "mipmap"};
inline constexpr Words<3> kWrapWords{"clamp", "repeat", "mirror"};
inline constexpr Words<7> kSignalWords{"analyser", "levels", "wave", "spectrum", "smoothed", "integrated", "summed"};
inline constexpr Words<3> kCurveWords{"linear", "smooth", "step"};
inline constexpr Words<3> kMissingWords{"error", "stand-in", "blank"};

// The kinds of media, then the inputs that are not media.
inline constexpr Words<11> kInputWords{"texture", "cubemap", "volume",      "music",    "microphone", "video",
                                       "webcam",  "buffer",  "cube-buffer", "keyboard", "none"};
inline constexpr std::size_t kMediaKinds = 7;

}  // namespace fragplay::sources
