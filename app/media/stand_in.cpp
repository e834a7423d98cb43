#include "media/stand_in.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace fragplay::media {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

struct Colour {
  float red, green, blue;
};

Colour colour_of(std::uint32_t rgb) {
  return {static_cast<float>(rgb >> 16), static_cast<float>(rgb >> 8 & 255), static_cast<float>(rgb & 255)};
}

float saturate(float value) { return std::clamp(value, 0.0F, 1.0F); }

Colour blend(Colour from, Colour to, float amount) {
  const float t = saturate(amount);
  return {from.red + (to.red - from.red) * t, from.green + (to.green - from.green) * t,
          from.blue + (to.blue - from.blue) * t};
}

Colour shaded(Colour colour, float light) { return blend({}, colour, light); }

// Rises from 0 to 1 as `value` goes from `low` to `high`.
float ramp(float low, float high, float value) {
  const float t = saturate((value - low) / (high - low));
  return t * t * (3 - 2 * t);
}

int whole_part(float value) { return static_cast<int>(value) - (value < 0); }
float fraction_of(float value) { return value - static_cast<float>(whole_part(value)); }

std::uint32_t scramble(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return bits ^ bits >> 16;
}

float random_at(int x, int y, int seed) {
  return static_cast<float>(scramble(x + 0x9e3779b1U * y + 0x85ebca6bU * seed) >> 8) * 0x1p-24F;
}

// Smooth noise from 0 to 1 that tiles the unit square. The cell counts are powers of two.
float value_noise(float u, float v, int columns, int rows, int seed) {
  const float x = u * static_cast<float>(columns);
  const float y = v * static_cast<float>(rows);
  const auto corner = [&](int right, int down) {
    return random_at((whole_part(x) + right) & (columns - 1), (whole_part(y) + down) & (rows - 1), seed);
  };
  const float across = ramp(0, 1, fraction_of(x));
  const float upper = corner(0, 0) + (corner(1, 0) - corner(0, 0)) * across;
  const float lower = corner(0, 1) + (corner(1, 1) - corner(0, 1)) * across;
  return upper + (lower - upper) * ramp(0, 1, fraction_of(y));
}

float clouds(float u, float v, int cells, int seed) {
  float sum = 0;
  for (const float weight : {0.42F, 0.28F, 0.18F, 0.12F}) {
    sum += weight * value_noise(u + weight, v - weight, cells, cells, seed + cells);
    cells *= cells < 16 ? 2 : 4;
  }
  return sum;
}

struct Stone {
  float height;  // 0 in the gaps
  float tone;
};

// The nearest of some scattered stones that tile the unit square.
Stone stone_at(float u, float v, int cells, int seed) {
  const float x = u * static_cast<float>(cells);
  const float y = v * static_cast<float>(cells);
  float nearest = 9, second = 9, tone = 0;
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    const int column = whole_part(x) + neighbour % 3 - 1;
    const int row = whole_part(y) + neighbour / 3 - 1;
    const float random = random_at(column & (cells - 1), row & (cells - 1), seed);
    const float dx = static_cast<float>(column) + 0.1F + 0.8F * random - x;
    const float dy = static_cast<float>(row) + 0.1F + 0.8F * fraction_of(random * 61) - y;
    const float squared = dx * dx + dy * dy;
    if (squared < nearest) tone = fraction_of(random * 997);
    second = std::min(second, std::max(nearest, squared));
    nearest = std::min(nearest, squared);
  }
  return {std::sqrt(saturate(2 * (second - nearest))) * (1 - 0.8F * nearest), tone};
}

Colour street_at(float u, float v, Colour dark, Colour light, int seed) {
  if (v > 0.8F) return shaded(blend(dark, light, 0.2F), 0.5F + 0.6F * clouds(u, v, 16, seed));
  if (std::abs(u - 0.62F) < 0.17F && v > 0.6F) {  // a bus
    return colour_of(fraction_of(v * 10) > 0.45F || fraction_of(u * 20) < 0.15F ? 0xc02820 : 0x28303a);
  }
  const float house = random_at(whole_part(u * 7), 0, seed);
  if (v < 0.15F + 0.35F * house) return blend(colour_of(0x7fa4d4), light, 2.4F * clouds(u, v, 4, seed) - 0.6F);
  const bool window = fraction_of(u * 28) > 0.3F && fraction_of(u * 28) < 0.7F && fraction_of(v * 16) > 0.5F;
  const Colour wall = blend(dark, colour_of(0xd0b898), 0.3F + 0.7F * fraction_of(house * 13));
  return shaded(wall, window ? 0.3F : 0.7F + 0.4F * clouds(u, v, 16, seed));
}

Colour picture_at(const Stock& stock, float u, float v) {
  const Colour dark = colour_of(stock.dark);
  const Colour light = colour_of(stock.light);
  const int seed = stock.id;
  const float mottle = clouds(u, v, 8, seed);
  const float grain = value_noise(u, v, 256, 256, seed);
  switch (stock.look) {
    case Look::chequer: return (whole_part(2 * u) + whole_part(2 * v)) % 2 ? dark : light;
    case Look::street: return street_at(u, v, dark, light, seed);
    case Look::wood: {
      const float rings = fraction_of(v * 12 + 2.5F * value_noise(u, v, 2, 8, seed) + 0.3F * mottle);
      return blend(dark, light, 0.1F + 0.45F * rings + 0.45F * value_noise(u, v, 16, 512, seed));
    }
    case Look::rust:
      return shaded(blend(light, blend(dark, colour_of(0xa86030), 2 * mottle - 1),
                          ramp(0.4F, 0.55F, mottle + 0.1F * grain - 0.05F)),
                    0.75F + 0.3F * grain);
    case Look::tiles: {
      const float row = v * 8;
      const float column = u * 4 + random_at(whole_part(row), 0, seed);
      const float joint =
          std::min(0.5F - std::abs(fraction_of(row) - 0.5F), 1 - 2 * std::abs(fraction_of(column) - 0.5F));
      const float tone = 0.3F * random_at(whole_part(column) & 3, whole_part(row), seed) + 0.7F * mottle + 0.2F * grain;
      return blend(dark, light, tone * ramp(0.02F, 0.1F, joint + 0.1F * (mottle - 0.5F)));
    }
    case Look::pebbles: {
      const Stone stone = stone_at(u, v, 16, seed);
      return blend(dark, light, stone.height * (0.5F + 0.4F * stone.tone + 0.15F * grain));
    }
    case Look::veins: return blend(dark, light, std::sqrt(std::abs(mottle - 0.5F) * 3) * 0.8F + 0.25F * grain);
    case Look::stars: {
      const float star = std::max(0.0F, random_at(whole_part(u * 512), whole_part(v * 512), seed) * 80 - 79);
      return blend(blend(dark, colour_of(0x20284a), 2.5F * mottle - 1.1F), light, star * star * star);
    }
    default: return blend(dark, light, 1.8F * mottle + 0.25F * grain - 0.52F);
  }
}

// What is seen from inside a cubemap. The small ones are the blurred ones.
Colour surroundings_at(const Stock& stock, int face, float u, float v) {
  const float s = 2 * u - 1;
  const float t = 2 * v - 1;
  const std::array<Vec3, 6> rays{{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  const auto [x, y, z] = rays[face];
  const float length = std::sqrt(1 + s * s + t * t);
  const float up = y / length;
  const float around = std::atan2(z, x) / kTurn + 0.5F;
  const float sharp = stock.size.width > 64 ? 1 : 0;
  const float soft = sharp > 0 ? 0.02F : 0.35F;
  const float detail =
      0.5F + sharp * (clouds(0.3F * (x + 0.4F * y) / length, 0.3F * (z + 0.7F * y) / length, 16, 1) - 0.5F);
  const Colour dark = colour_of(stock.dark);
  const Colour light = colour_of(stock.light);
  const float beside = sharp * ramp(0.75F, 0.55F, std::abs(up));  // patterns fade before they meet at the poles

  Colour wall{}, floor{};
  float opening = 0;
  if (stock.look == Look::forest) {
    const float trunk = beside * ramp(0.7F, 0.75F, value_noise(around, 0.1F * up, 128, 8, 2));
    wall = blend(blend(dark, colour_of(0x6c8c3c), 2.4F * detail - 0.7F), colour_of(0x2c2016), trunk);
    floor = blend(dark, colour_of(0x8a7450), 1.6F * detail - 0.3F);
    opening = ramp(-3 * soft, 3 * soft, up + 3 * detail - 2.05F) * (1 - trunk);
  } else {
    const float bay = beside * ramp(0.3F, 0.25F, std::abs(fraction_of(around * 24) - 0.5F)) *
                      ramp(0.35F, 0.3F, std::abs(fraction_of(up * 4) - 0.5F));
    const bool indoors = stock.look == Look::hall;
    const Colour pane = indoors && up > 0.25F ? light : shaded(dark, 0.6F);
    wall = blend(blend(dark, light, (indoors ? 0.4F : 0.5F) * detail), pane, bay);
    floor = blend(dark, light, 0.25F * detail);
    opening = ramp(-soft, soft, indoors ? up - 0.95F : up - 0.15F - 2 * std::abs(x) / length);
  }
  return blend(blend(floor, wall, ramp(-soft, soft, up + 0.1F)), light, opening);
}

template <class Painter>
void paint_each_texel(TextureData& texture, const Painter& colour_at) {
  const auto [width, height] = texture.layout.size;
  std::uint8_t* texel = texture.texels.data();
  for (int row = 0; row < height * texture.layout.depth; ++row) {
    const float v = (static_cast<float>(row % height) + 0.5F) / static_cast<float>(height);
    for (int x = 0; x < width; ++x) {
      const Colour colour = colour_at(row / height, (static_cast<float>(x) + 0.5F) / static_cast<float>(width), v);
      for (const float level : {colour.red, colour.green, colour.blue, 255.0F}) {
        *texel++ = static_cast<std::uint8_t>(level);
      }
    }
  }
}

void paint_white_noise(TextureData& texture, int seed) {
  for (std::uint32_t i = 0; i < texture.texels.size(); ++i) texture.texels[i] = scramble(i + (seed << 24)) >> 24;
}

// Green repeats red, and alpha blue, 37 texels to the right and 17 down: shaders read two slices of 3D noise at once.
void shift_noise(TextureData& texture) {
  const auto [width, height] = texture.layout.size;
  for (int i = 0; i < width * height; ++i) {
    const int shifted = (i / width + 17) % height * width + (i + 37) % width;
    texture.texels[4 * shifted + 1] = texture.texels[4 * i];
    texture.texels[4 * shifted + 3] = texture.texels[4 * i + 2];
  }
}

// Turns white noise blue: takes away the local mean, then spreads the values evenly again by their rank.
void filter_to_blue(TextureData& texture) {
  const int side = texture.layout.size.width;
  std::vector<std::uint16_t> high(texture.layout.size.area());
  for (int channel = 0; channel < 4; ++channel) {
    const auto at = [&](int x, int y) {
      return texture.texels[4 * ((y & (side - 1)) * side + (x & (side - 1))) + channel];
    };
    std::vector<std::uint32_t> rank(16 * 255 + 2);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const int value = 8 * 255 + 8 * at(x, y) - 2 * (at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1));
        high[y * side + x] = static_cast<std::uint16_t>(value);
        ++rank[value + 1];
      }
    }
    for (std::size_t value = 1; value < rank.size(); ++value) rank[value] += rank[value - 1];
    const auto per_level = static_cast<std::uint32_t>(high.size() / 256);
    for (std::size_t i = 0; i < high.size(); ++i) texture.texels[4 * i + channel] = rank[high[i]]++ / per_level;
  }
}

void paint_bayer(TextureData& texture) {
  for (int i = 0; i < 64; ++i) {
    int order = 0;
    for (int bit = 0; bit < 3; ++bit) order = order << 2 | ((i ^ i >> 3) >> bit & 1) << 1 | (i >> (3 + bit) & 1);
    texture.texels[4 * i] = static_cast<std::uint8_t>(4 * order + 2);
  }
}

// Six frames of a bobbing creature, 40 texels apart, on a transparent ground.
void paint_sprites(TextureData& texture) {
  const int width = texture.layout.size.width;
  paint_each_texel(texture, [](int, float u, float v) {
    const int column = whole_part(u * 256);
    const int x = column % 40;
    const int y = whole_part(v * 32) - (column / 40 % 3);
    const int body = std::max(std::abs(x - 17) - 11, std::abs(y - 14) - 8);
    const int head = std::abs(x - 29) + std::abs(y - 16) - 8;
    const bool leg = y > 22 && y < 26 && x > 6 && x < 30 && (x + column / 40) % 7 < 3;
    if (column >= 240 || (body > 0 && head > 0 && !leg)) return Colour{};
    if (y == 15 && (x == 27 || x == 32)) return colour_of(0x101010);
    return colour_of(head <= 0 || leg ? 0x999999 : body > -2 ? 0xffcc99 : 0xff99ff);
  });
  for (int i = 0; i < width * texture.layout.size.height; ++i) {
    texture.texels[4 * i + 3] = texture.texels[4 * i] ? 255 : 0;
  }
}

}  // namespace

void paint_stand_in(TextureData& texture, const Stock* stock) {
  if (texture.layout.shape == TextureShape::volume) return paint_white_noise(texture, stock ? stock->id : 0);
  if (!stock) {
    return paint_each_texel(texture, [](int, float u, float v) {
      return shaded({90 + 160 * u, 250 - 160 * v, 200}, (whole_part(8 * u) + whole_part(8 * v)) % 2 ? 1 : 0.6F);
    });
  }
  switch (stock->look) {
    case Look::noise:
    case Look::shifted_noise:
    case Look::blue_noise:
      paint_white_noise(texture, stock->id);
      if (stock->look == Look::shifted_noise) shift_noise(texture);
      if (stock->look == Look::blue_noise) filter_to_blue(texture);
      return;
    case Look::bayer: return paint_bayer(texture);
    case Look::font: return paint_font_atlas(texture);
    case Look::terminal: return paint_terminal(texture);
    case Look::sprites: return paint_sprites(texture);
    default:
      paint_each_texel(texture, [&](int face, float u, float v) {
        return stock->kind == MediaKind::cubemap ? surroundings_at(*stock, face, u, v) : picture_at(*stock, u, v);
      });
  }
}

void paint_stand_in_frame(TextureData& texture, double seconds) {
  const float sway = std::sin(static_cast<float>(seconds) * kTurn / 2);
  paint_each_texel(texture, [&](int, float u, float v) {
    const float x = (u - 0.5F) * 1.78F - 0.2F * sway * (1.2F - v);
    const float side = std::abs(x);
    const bool arm = side < 0.33F && std::abs(v - 0.42F - sway * x) < 0.03F;
    if (x * x + (v - 0.24F) * (v - 0.24F) < 0.009F || (arm && side > 0.27F)) {
      return shaded(colour_of(0xf0c0a0), 0.9F - x);
    }
    if (arm || (side < 0.1F && v > 0.35F && v < 0.66F)) return shaded(colour_of(0xd04038), 1.2F - 0.6F * v);
    if (v >= 0.66F && v < 0.96F && std::abs(side - 0.3F * (v - 0.48F)) < 0.045F) return colour_of(0x304080);
    return colour_of(0x0da325);
  });
}

AudioClip stand_in_music() {
  constexpr int kStep = kSampleRate / 4;
  constexpr std::array<float, 16> kNotes{220, 330, 440, 262, 523, 330, 659, 392,
                                         175, 262, 349, 440, 196, 294, 587, 494};
  AudioClip clip;
  for (int i = 0; i < kStep * static_cast<int>(kNotes.size()); ++i) {
    const int step = i / kStep;
    const float time = static_cast<float>(i % kStep) / kSampleRate;
    const float fade = 1 - 4 * time;
    const float drum = step % 2 ? 0.25F * fade * fade * (random_at(i, 0, 0) - 0.5F)
                                : 0.5F * fade * std::sin(kTurn * time * (110 - 160 * time));
    const float note = 0.3F * fade * (fraction_of(time * kNotes[step]) - 0.5F);
    clip.samples.insert(clip.samples.end(), 2, static_cast<std::int16_t>(32767 * (drum + note)));
  }
  return clip;
}

}  // namespace fragplay::media
