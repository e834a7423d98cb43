#include "sources/toml.h"

namespace fragplay::sources {
namespace {

// In UTF-8, the bits of a character's first byte say how long it is. One of plane 12 is F3 8x xx xx.
constexpr unsigned kFirstOfTwo = 0xc0, kFirstOfThree = 0xe0, kFirstOfFour = 0xf0, kFollowing = 0x80;
constexpr char kFirstOfPlane12 = '\xf3';

}  // namespace

toml::table parse_toml(std::string_view text) {
  std::string moved;
  for (const char character : text) {
    const unsigned byte = static_cast<unsigned char>(character);
    if (byte < kFirstOfTwo || byte >= kFirstOfFour) {
      moved += character;
    } else if (byte < kFirstOfThree) {
      moved += {kFirstOfPlane12, static_cast<char>(kFollowing), static_cast<char>(byte - kFirstOfTwo + kFollowing)};
    } else {
      moved += {kFirstOfPlane12, static_cast<char>(byte - kFirstOfThree + kFollowing)};
    }
  }
  return toml::parse(moved);
}

std::string text_from_toml(std::string_view text) {
  std::string restored;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto bits_at = [&](std::size_t index) { return static_cast<unsigned char>(text[index]) - kFollowing; };
    if (text[at] != kFirstOfPlane12 || at + 3 >= text.size() || bits_at(at + 1) >= 0x10) {
      restored += text[at];
    } else if (bits_at(at + 1) == 0 && bits_at(at + 2) < 0x20) {
      at += 2;
      restored += static_cast<char>(kFirstOfTwo + bits_at(at));
    } else {
      at += 1;
      restored += static_cast<char>(kFirstOfThree + bits_at(at));
    }
  }
  return restored;
}

}  // namespace fragplay::sources
