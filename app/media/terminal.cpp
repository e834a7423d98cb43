#include <algorithm>
#include <array>
#include <string_view>

#include "media/stand_in.h"

namespace fragplay::media {
namespace {

constexpr std::array<std::string_view, 9> kLines{
    "~/shaders $ ls",
    "bloom.glsl   cursor_trail.glsl   crt.glsl   notes.txt   water.glsl",
    "~/shaders $ cat crt.glsl",
    "void mainImage(out vec4 colour, vec2 at) {",
    "    colour = texture(iChannel0, at / iResolution.xy);",
    "    colour.rgb *= 0.8 + 0.2 * sin(at.y * 2.0);",
    "}",
    "~/shaders $ wc -l crt.glsl",
    "4 crt.glsl",
};

using Rgb = std::array<int, 3>;
constexpr Rgb kBackground{0x1a, 0x1c, 0x24}, kPrompt{0x90, 0xe0, 0x88}, kText{0xe0, 0xe4, 0xec};

}  // namespace

void paint_terminal(TextureData& texture) {
  constexpr int kGlyphSide = 64;
  constexpr int kAtlasSide = 16 * kGlyphSide;
  TextureData atlas{{.size = {kAtlasSide, kAtlasSide}}};
  atlas.texels.resize(atlas.layout.byte_count());
  paint_font_atlas(atlas);

  const auto [width, height] = texture.layout.size;
  for (int y = 0; y < height; ++y) {
    const int down = y * kTerminalCells.height * kGlyphSide / height;
    const std::string_view line = kLines[down / kGlyphSide % kLines.size()];
    const Rgb& ink = line.starts_with('~') ? kPrompt : kText;
    for (int x = 0; x < width; ++x) {
      // A character takes the middle half of its square.
      const int across = x * kTerminalCells.width * (kGlyphSide / 2) / width;
      const int column = across / (kGlyphSide / 2);
      const auto code = static_cast<unsigned char>(column < std::ssize(line) ? line[column] : ' ');
      const int atlas_x = code % 16 * kGlyphSide + kGlyphSide / 4 + across % (kGlyphSide / 2);
      const int atlas_y = code / 16 * kGlyphSide + down % kGlyphSide;
      const int coverage = atlas.texels[4 * (atlas_y * kAtlasSide + atlas_x)];
      std::uint8_t* const texel = &texture.texels[4 * (y * width + x)];
      for (std::size_t i = 0; i < ink.size(); ++i)
        texel[i] = static_cast<std::uint8_t>(kBackground[i] + (ink[i] - kBackground[i]) * coverage / 255);
      texel[3] = 255;
    }
  }
}

}  // namespace fragplay::media
