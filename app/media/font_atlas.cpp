#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "media/stand_in.h"

namespace fragplay::media {
namespace {

// One glyph a line, drawn with a round pen. A point is two base-36 digits: x from 0 to 8, then y with the descender at
// 0, the baseline at 4, the x-height at d and the capitals' height at g. A space lifts the pen, and ~ marks the control
// point of a curve. ^ and a character draws that character too, and ' and a digit draws that accent above.
// clang-format off
constexpr std::string_view kGlyphs =
    // player symbols and music
    "0e06 8e2a868e\n" "4e0a464e 8e4a868e\n" "7e1a767e\n" "1e16 7e76\n" "1e7a161e\n" "0e4a060e 4e8a464e\n"
    "8e86 0e6a060e\n" "0e8e86060e\n" "4e~8e8a~8646~060a~0e4e\n" "6g66~6434~1416~2866\n" "4g46~4424~0406~1846 4g~8e8a\n"
    "3535~3313~0305~1635 353f8h87~8565~5557~6887\n" "^\x0b 3c8e\n" "2h24~8979~6d29\n" "2h2769 2b6d63\n" "2g23 6h64 0b8e 0689\n"
    // arrows, a star, a face, loudspeakers
    "8a0a 3e0a36\n" "444g 0c4g8c\n" "0a8a 5e8a56\n" "4g44 084488\n" "0a8a 2d0a27 6d8a67\n" "4g44 1d4g7d 174477\n"
    "860e 090e5e\n" "068e 3e8e89\n" "0e86 8b8636\n" "8e06 0b0656\n" "1d~0a08~0545~8589~8e3e 5h3e5b\n"
    "7d~8a88~8545~0509~0e5e 3h5e3b\n" "4g158b0b754g\n" "4g~9g9a~9444~/4/a~/g4g 2c 6c 28~4568\n" "0c2c6g6428080c\n"
    "0c1c4f4518080c 7e~9a76\n"
    // ASCII
    "\n" "4g48 44\n" "2h2d 6h6d\n" "3g24 6g54 0c8c 0888\n" "7e~6g4g~1g1d~1b4a~7977~7444~2416 4i42\n"
    "048g 1g~3g3e~3c1c~/c/e~/g1g 78~9896~9474~5456~5878\n" "842c~0g3g~7g5c~4b2a~0907~0434~7489\n" "4h4d\n"
    "6h~2e29~2461\n" "2h~6e69~6421\n" "4f47 1d79 7d19\n" "0a8a 4e46\n" "4544~4231\n" "1a7a\n" "44\n" "127h\n"
    "4g~8g8a~8444~040a~0g4g 4a\n" "1e4g44 1484\n" "0e~1g4g~7g7c~7a0484\n" "1f~2g4g~7g7d~7a3a~8a87~8444~1406\n" "646g0888\n"
    "7g1g1b~2c4c~8c88~8444~1406\n" "7f~6g5g~0g09~0444~8488~8b4b~2b09\n" "0g8g~3a34\n"
    "4a~1b1d~1g4g~7g7d~7b4a~0907~0444~8487~894a\n" "15~2434~848b~8g4g~0g0c~0949~698b\n" "4c 44\n" "4c 4544~4231\n"
    "7f1a75\n" "0c8c 0888\n" "1f7a15\n" "1e~2g4g~7g7d~7b48 44\n" "72~5141~0109~0g5g~8g8c87 8b~3b38~3587\n"
    "044g84 2868\n" "141g4g~7g7d~7a4a1a 4a~8a87~844414\n" "8f~7g5g~0g0a~0454~7485\n" "040g3g~8g8a~843404\n"
    "8g1g1484 1a7a\n" "8g1g14 1a7a\n" "8f~7g5g~0g0a~0454~74858a5a\n" "0g04 8g84 0a8a\n" "1g7g 4g44 1474\n"
    "2g7g78~7444~2416\n" "1g14 8g18 4b84\n" "1g1484\n" "040g488g84\n" "040g848g\n" "4g~8g8a~8444~040a~0g4g\n"
    "141g4g~8g8c~894919\n" "^O 44~5181\n" "^P 4984\n" "8f~6g4g~0g0d~0b4a~8987~8444~2406\n" "0g8g 4g44\n"
    "0g08~0444~84888g\n" "0g448g\n" "0g244c648g\n" "0g84 8g04\n" "0g498g 4944\n" "0g8g0484\n" "6h3h3161\n" "1h72\n"
    "2h5h5121\n" "1b4g7b\n" "0181\n" "3h5f\n"
    "1c~3d4d~7d7a74 79~0906~0434~5476\n" "1h14 1b~3d4d~8d89~8444~3415\n" "8c~6d5d~0d09~0454~6485\n"
    "7h74 7c~5d4d~0d09~0444~5476\n" "0989~8d4d~0d09~0454~6485\n" "8h~3i3e34 0d7d\n" "7d73~7040~2011 7c~5d4d~0d09~0545~5577\n"
    "1h14 1b~3d5d~7d7a74\n" "1d4d44 1474 4h\n" "2d6d63~6030~2011 6h\n" "1h14 7d17 3984\n" "1h4h47~446484\n"
    "0d04 0b~1d2d~4d4b44 4b~5d6d~8d8b84\n" "1d14 1b~3d5d~7d7a74\n" "4d~8d89~8444~0409~0d4d\n"
    "1d10 1b~3d4d~8d89~8444~3415\n" "7d70 7c~5d4d~0d09~0444~5476\n" "2d24 29~4e8d\n" "7c~5d4d~1d1b~1949~7876~7444~2415\n"
    "3g37~3464~7485 0d7d\n" "1d17~1434~5476 7d74\n" "0d448d\n" "0d244b648d\n" "1d74 7d14\n" "0d44 8d44~3010\n" "1d7d1474\n"
    "7h~4h4e4c~4919~494644~4171\n" "4h40\n" "1h~4h4e4c~4979~494644~4111\n" "09~2d4a~678b\n" "\n"
    // Greek and mathematics
    "8d~6434~0409~0d3d~6d84\n" "101d~1h4h~7h7e~7b4b~8b87~8444~2416\n" "0d4540 8d45\n" "7h2h~2e4d~8b88~8444~0408~0c4d\n"
    "7c~1e1b~1949~0907~0275\n" "4h~7h7a~7444~141a~1h4h 1a7a\n" "1h~3h4d84 4d04\n" "1d10 ^u\n"
    "1h7h 5h~1h1e~1b6b~0b07~0444~8460\n" "0d8d 2d24 6d65~6484\n" "1019~1d4d~8d89~8444~2416\n" "8d4d~0d08~0444~7478~7b4d\n"
    "0d8d 4d46~4474\n" "^o 4h40\n" "0d09~0444~84898d 4g40\n" "1d~0a08~0424~4449~4464~8488~8a7d\n"
    "8g1g14\n" "044g8404\n" "^O 3a5a\n" "044g84\n" "040g8g84\n" "8g0g4a0484\n" "4g44 4e~8e8a~8646~060a~0e4e\n"
    "0g0c~0848~888c8g 4g44\n" "0434~070b~0g4g~8g8b~875484\n" "4a~1f/b~/44a~7f9b~944a\n" "8h~5h5e33~3000 1c7c\n"
    "4c~6c6a~6848~282a~2c4c\n" "7h~4i4e43~4/10\n" "2g~8i8a~8444~0408~0c4c~7c8a\n" "0g448g0g\n" "092a448i\n"
    // Latin-1
    "\n" "4d 4940\n" "^c 5g51\n" "7f~6g5g~1g2c~380484 0a6a\n" "^\x9b 0e2c 8e6c 0628 8668\n" "^Y 1979 1676\n" "4h4b 4640\n"
    "7g~1i2e~2d5c~9a57 3d~/9386563~6012\n" "2g 6g\n" "4g~9g9a~9444~/4/a~/g4g 6c~2e2a~2668\n" "2g~6h6e6b 6e~0c3b~5b6c\n"
    "4d1946 8d5986\n" "0b8b87\n" "^-\n" "4g~9g9a~9444~/4/a~/g4g 373d~9b3a67\n" "1h7h\n" "4h~6h6f~6d4d~2d2f~2h4h\n"
    "0b8b 4f47 0484\n" "2h~7j5f2c6c\n" "2i~9h4f~9c2c\n" "3f5h\n" "^\x87\n" "4g48 7g72 7g4g~0g0c~0848\n" "4a\n" "44~7030\n"
    "2g4i4c\n" "^\xb0 1a7a\n" "0d3906 4d7946\n" "0g1h1c 158f 72794484\n" "0g1h1c 158f 58~9a775383\n"
    "0h~5g1e~5c0b 158f 72794484\n" "4d 49~1614~1141~6173\n"
    "^A'0\n" "^A'1\n" "^A'2\n" "^A'3\n" "^A'4\n" "^A'5\n" "044g8g 4g4484 4a8a 2848\n" "^C^\xb8\n"
    "^E'0\n" "^E'1\n" "^E'2\n" "^E'4\n" "^I'0\n" "^I'1\n" "^I'2\n" "^I'4\n" "^D /a3a\n" "^N'3\n"
    "^O'0\n" "^O'1\n" "^O'2\n" "^O'3\n" "^O'4\n" "1d77 7d17\n" "^O 038h\n" "^U'0\n" "^U'1\n" "^U'2\n" "^U'4\n" "^Y'1\n"
    "1g14 1d4d~8d8a~874717\n" "141d~1h4h~9f4b~8987~8344\n"
    "^a'0\n" "^a'1\n" "^a'2\n" "^a'3\n" "^a'4\n" "^a'5\n" "0c~4f4946~0206~094989~8d6d~4d49~4285\n" "^c^\xb8\n"
    "^e'0\n" "^e'1\n" "^e'2\n" "^e'4\n" "1d4d44 1474'0\n" "1d4d44 1474'1\n" "1d4d44 1474'2\n" "1d4d44 1474'4\n"
    "2h~8f88~8444~0408~0c4c~7c8a 2e7h\n" "^n'3\n" "^o'0\n" "^o'1\n" "^o'2\n" "^o'3\n" "^o'4\n" "0a8a 4e 46\n" "^o 038e\n"
    "^u'0\n" "^u'1\n" "^u'2\n" "^u'4\n" "^y'1\n" "^p 1h1d\n" "^y'4\n";
// clang-format on
static_assert(std::ranges::count(kGlyphs, '\n') == 256);

// Grave, acute, circumflex, tilde, diaeresis and ring, placed for a small letter.
constexpr std::array<std::string_view, 6> kAccents{"3i5g", "3g5i", "2g4i6g", "1g~3j4h~5f7i", "2g 6g", "4i~7h4g~1h4i"};

constexpr int kCell = 64;
constexpr float kUnit = 2.7F;  // texels for each step of the grid
constexpr float kBaseline = 47;
constexpr float kPenRadius = 2.6F;
constexpr float kCapitalAccentRise = 3;
constexpr int kCurvePieces = 4;

struct Spot {
  float x, y;
};

struct Stroke {
  Spot from, to;
};

std::string_view glyph_of(unsigned char code) {
  std::string_view rest = kGlyphs;
  for (int skipped = 0; skipped < code; ++skipped) rest.remove_prefix(rest.find('\n') + 1);
  return rest.substr(0, rest.find('\n'));
}

// A slash is the digit before 0.
Spot spot_of(std::string_view digits, float rise) {
  const auto value = [](char digit) { return static_cast<float>(digit >= 'a' ? digit - 'a' + 10 : digit - '0'); };
  return {kCell / 2.0F + (value(digits[0]) - 4) * kUnit, kBaseline - (value(digits[1]) + rise - 4) * kUnit};
}

Spot between(Spot from, Spot to, float t) { return {from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t}; }

void add_strokes(std::string_view glyph, float rise, bool capital, std::vector<Stroke>& strokes) {
  for (bool pen_down = false; !glyph.empty();) {
    std::size_t used = 2;
    if (glyph[0] == ' ') {
      pen_down = false;
      used = 1;
    } else if (glyph[0] == '^') {
      add_strokes(glyph_of(glyph[1]), 0, capital, strokes);
    } else if (glyph[0] == '\'') {
      add_strokes(kAccents[glyph[1] - '0'], capital ? kCapitalAccentRise : 0, capital, strokes);
    } else if (glyph[0] == '~') {
      const Spot start = strokes.back().to;
      const Spot control = spot_of(glyph.substr(1), rise);
      const Spot end = spot_of(glyph.substr(3), rise);
      for (int piece = 1; piece <= kCurvePieces; ++piece) {
        const float t = static_cast<float>(piece) / kCurvePieces;
        strokes.push_back({strokes.back().to, between(between(start, control, t), between(control, end, t), t)});
      }
      used = 5;
    } else {
      const Spot spot = spot_of(glyph, rise);
      strokes.push_back({pen_down ? strokes.back().to : spot, spot});
      pen_down = true;
    }
    glyph.remove_prefix(used);
  }
}

// Signed distances along one row of a cell, with a texel to spare at each end for the slopes.
using DistanceRow = std::array<float, kCell + 4>;

DistanceRow distances_along(const std::vector<Stroke>& strokes, int row) {
  DistanceRow nearest;
  nearest.fill(kCell * kCell);
  for (const auto& [from, to] : strokes) {
    const Spot along{to.x - from.x, to.y - from.y};
    const float scale = 1 / (along.x * along.x + along.y * along.y + 1e-6F);
    const float y = static_cast<float>(row) + 0.5F - from.y;
    for (int column = 0; column < static_cast<int>(nearest.size()); ++column) {
      const float x = static_cast<float>(column) - 0.5F - from.x;
      const float reach = (x * along.x + y * along.y) * scale;
      const float t = 0.5F * (std::abs(reach) - std::abs(reach - 1) + 1);  // clamped to 0..1 in a way that vectorises
      const Spot off{x - t * along.x, y - t * along.y};
      nearest[column] = std::min(nearest[column], off.x * off.x + off.y * off.y);
    }
  }
  for (float& distance : nearest) distance = std::sqrt(distance) - kPenRadius;
  return nearest;
}

}  // namespace

void paint_font_atlas(TextureData& texture) {
  const std::size_t width = texture.layout.size.width;
  for (int code = 0; code < 256; ++code) {
    std::vector<Stroke> strokes;
    add_strokes(glyph_of(code), 0, code < 0xe0, strokes);
    DistanceRow above = distances_along(strokes, -1);
    DistanceRow here = distances_along(strokes, 0);
    for (int row = 0; row < kCell; ++row) {
      const DistanceRow below = distances_along(strokes, row + 1);
      std::uint8_t* texel = &texture.texels[4 * ((code / 16 * kCell + row) * width + code % 16 * kCell)];
      for (int x = 1; x <= kCell; ++x) {
        for (const float offset :
             {-here[x], (here[x + 1] - here[x - 1]) / 4, (below[x] - above[x]) / 4, here[x] / kCell}) {
          *texel++ = static_cast<std::uint8_t>(std::clamp(128 + 255 * offset, 0.0F, 255.0F));
        }
      }
      above = here;
      here = below;
    }
  }
}

}  // namespace fragplay::media
