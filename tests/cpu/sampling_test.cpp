// The samplers against a plain scalar reading of the rules.
#include <cmath>
#include <random>

#include "cpu/cpu_texture.h"
#include "tile_run.h"

namespace fragplay::test {
namespace {

using Colour = std::array<double, 4>;
using Position = std::array<int, 3>;

// A texture of random texels, and its levels as plain arrays.
class PlainTexture {
 public:
  PlainTexture(const TextureLayout& layout, std::mt19937& random) : texture({layout, true}) {
    std::vector<float> numbers;
    Bytes bytes;
    while (bytes.size() < 4 * layout.size.area() * layout.depth) {
      bytes.push_back(random());
      numbers.push_back(static_cast<float>(bytes.back()) / 255);
    }
    texture.upload(layout.format == TexelFormat::rgba8 ? bytes_of(bytes) : bytes_of(numbers));
    ThreadPool pool(2);
    texture.build_mipmaps(pool);

    levels_.push_back({{layout.size.width, layout.size.height, layout.depth}, {}});
    for (std::size_t at = 0; at < numbers.size(); at += 4)
      levels_[0].texels.push_back({numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]});
    while (std::ssize(levels_) < layout.level_count()) add_level();
  }

  [[nodiscard]] int last_level() const { return static_cast<int>(levels_.size()) - 1; }

  [[nodiscard]] Colour fetch(Position at, int level) const {
    if (level < 0 || level > last_level()) return {};
    const auto& [size, texels] = levels_[level];
    for (int axis = 0; axis < 3; ++axis) {
      if (at[axis] < 0 || at[axis] >= size[axis]) return {};
    }
    return texels[(at[2] * size[1] + at[1]) * size[0] + at[0]];
  }

  [[nodiscard]] Colour sample_level(Vec3 at, int level, const Sampler& sampler, Position offset = {}) const {
    Colour sum{};
    for (int corner = 0; corner < 8; ++corner) {
      Position texel{};
      double weight = 1;
      for (int axis = 0; axis < 3; ++axis) {
        const int size = levels_[level].size[axis];
        const bool nearest = sampler.filter == Filter::nearest;
        const double position = double{at[axis]} * size + offset[axis] - (nearest ? 0 : 0.5);
        const double fraction = nearest ? 0 : position - std::floor(position);
        weight *= corner >> axis & 1 ? fraction : 1 - fraction;
        texel[axis] = wrap(static_cast<int>(std::floor(position)) + (corner >> axis & 1), size, sampler.wrap);
      }
      add_scaled(sum, fetch(texel, level), weight);
    }
    return sum;
  }

  [[nodiscard]] Colour sample(Vec3 at, double level, const Sampler& sampler, Position offset) const {
    level = sampler.filter == Filter::mipmap ? std::clamp<double>(level, 0, last_level()) : 0;
    Colour sum{};
    for (int index = 0; index <= last_level(); ++index) {
      if (std::abs(level - index) < 1)
        add_scaled(sum, sample_level(at, index, sampler, offset), 1 - std::abs(level - index));
    }
    return sum;
  }

  cpu::CpuTexture texture;

 private:
  struct PlainLevel {
    Position size;
    std::vector<Colour> texels;
  };

  static int wrap(int index, int size, Wrap mode) {
    if (mode == Wrap::clamp) return std::clamp(index, 0, size - 1);
    const int period = mode == Wrap::repeat ? size : 2 * size;
    index = (index % period + period) % period;
    return index < size ? index : period - 1 - index;
  }

  static void add_scaled(Colour& sum, const Colour& colour, double weight) {
    for (int component = 0; component < 4; ++component) sum[component] += weight * colour[component];
  }

  void add_level() {
    PlainLevel level{levels_.back().size, {}};
    for (int& side : level.size) side = std::max(side / 2, 1);
    const auto [width, height, depth] = level.size;
    const auto centre = [](int index, int size) {
      return (static_cast<float>(index) + 0.5F) / static_cast<float>(size);
    };
    for (int index = 0; index < width * height * depth; ++index) {
      const Vec3 at{centre(index % width, width), centre(index / width % height, height),
                    centre(index / width / height, depth)};
      level.texels.push_back(sample_level(at, last_level(), {Filter::linear, Wrap::clamp}));
    }
    levels_.push_back(level);
  }

  std::vector<PlainLevel> levels_;
};

class Sampling : public OnEachTarget {
 protected:
  using Inputs = std::array<std::uint32_t, 4>;

  // The results overwrite the inputs, as they may in a real program.
  static std::vector<Vec4> read(cpu::Opcode op, const cpu::BoundTexture& texture, const std::vector<Inputs>& inputs,
                                cpu::SampleOptions options = {}) {
    const std::array registers{vector_operand(0), vector_operand(1), vector_operand(2), vector_operand(3)};
    TileRun tile(
        machine(),
        {{.op = op, .sink = cpu::Sink::store, .inputs = registers, .outputs = registers, .sample_options = options}});
    tile.state().channels = &texture;
    for (int at = 0; at < 4 * tile_pixels(); ++at) tile.at(registers[at % 4], at / 4) = inputs[at / 4][at % 4];
    tile.run();
    std::vector<Vec4> colours(tile_pixels());
    for (int at = 0; at < 4 * tile_pixels(); ++at) colours[at / 4][at % 4] = tile.real(registers[at % 4], at / 4);
    return colours;
  }

  template <class Make>
  static std::vector<Inputs> for_each_pixel(Make make) {
    std::vector<Inputs> inputs(tile_pixels());
    for (int pixel = 0; pixel < tile_pixels(); ++pixel) inputs[pixel] = std::bit_cast<Inputs>(make(pixel));
    return inputs;
  }

  static std::vector<TextureLayout> layouts() {
    std::vector<TextureLayout> all;
    for (const TexelFormat format : {TexelFormat::rgba8, TexelFormat::rgba32f}) {
      all.insert(all.end(), {{TextureShape::flat, format, {16, 8}},
                             {TextureShape::flat, format, {37, 11}},
                             {TextureShape::flat, format, {1, 1}},
                             {TextureShape::volume, format, {6, 4}, 5}});
    }
    return all;
  }

  // Each level of a byte texture is rounded to bytes.
  static double tolerance(const TextureLayout& layout, bool past_first_level) {
    return past_first_level && layout.format == TexelFormat::rgba8 ? 0.5 * layout.level_count() / 255 : 1e-4;
  }

  float between(float least, float most) { return std::uniform_real_distribution<float>(least, most)(random_); }

  std::mt19937 random_{2};
};

TEST_P(Sampling, FiltersWrapsLevelsAndOffsets) {
  for (const TextureLayout& layout : layouts()) {
    const PlainTexture plain(layout, random_);
    for (int mode = 0; mode < 9; ++mode) {
      const Sampler sampler{static_cast<Filter>(mode / 3), static_cast<Wrap>(mode % 3)};
      const auto inputs = for_each_pixel(
          [&](int) { return Vec4{between(-2, 3), between(-2, 3), between(-2, 3), std::round(between(-16, 96)) / 16}; });
      const auto colours =
          read(cpu::Opcode::sample, plain.texture.bind(sampler, false), inputs, {.offset = {3, -2, 1}});
      for (int pixel = 0; pixel < tile_pixels(); ++pixel) {
        const auto [u, v, w, level] = std::bit_cast<Vec4>(inputs[pixel]);
        ASSERT_THAT(colours[pixel],
                    testing::Pointwise(testing::DoubleNear(tolerance(layout, sampler.filter == Filter::mipmap)),
                                       plain.sample({u, v, w}, level, sampler, {3, -2, 1})))
            << "mode " << mode << ", width " << layout.size.width;
      }
    }
  }
}

TEST_P(Sampling, FetchesGiveZeroOutside) {
  for (const TextureLayout& layout : layouts()) {
    const PlainTexture plain(layout, random_);
    for (const bool in_rows : {false, true}) {
      const auto inputs = for_each_pixel([&](int pixel) {
        const auto any = [&](int end) { return static_cast<int>(random_() % (end + 2)) - 1; };
        const int lanes = machine().lanes;
        return in_rows ? std::array{pixel % lanes, pixel / lanes, 0, 0}
                       : std::array{any(8), any(4), any(layout.depth), any(3)};
      });
      const auto colours = read(cpu::Opcode::fetch, plain.texture.bind({}, false), inputs);
      for (int pixel = 0; pixel < tile_pixels(); ++pixel) {
        const auto [x, y, z, level] = std::bit_cast<std::array<int, 4>>(inputs[pixel]);
        ASSERT_THAT(colours[pixel], testing::Pointwise(testing::DoubleNear(tolerance(layout, level > 0)),
                                                       plain.fetch({x, y, z}, level)));
      }
    }
  }
}

TEST_P(Sampling, ALinearReadAtACentreIsExactBesideNaN) {
  constexpr int kWidth = 1357;
  cpu::CpuTexture texture(TextureSpec{{TextureShape::flat, TexelFormat::rgba32f, {kWidth, 1}}});
  std::vector<Vec4> texels(kWidth, {NAN, NAN, NAN, NAN});
  for (int x = 0; x < kWidth; x += 2) texels[x] = {static_cast<float>(x), 1e30F, -1, 0};
  texture.upload(bytes_of(texels));
  const auto colours = read(
      cpu::Opcode::sample, texture.bind({Filter::linear, Wrap::clamp}, false),
      for_each_pixel([](int pixel) { return Vec4{(static_cast<float>(10 * pixel) + 0.5F) * (1.0F / kWidth), 0.5F}; }));
  for (int pixel = 0; pixel < tile_pixels(); ++pixel) EXPECT_EQ(colours[pixel], texels[10 * pixel]);
}

TEST_P(Sampling, WildCoordinatesReadOnlyTexels) {
  constexpr float kWild[] = {NAN, INFINITY, -INFINITY, 3e38F, -1e10F, 1, 0, -1e-30F};
  for (const TextureLayout& layout : {TextureLayout{TextureShape::cube, TexelFormat::rgba32f, {4, 4}, 6},
                                      {TextureShape::flat, TexelFormat::rgba32f, {5, 3}},
                                      {TextureShape::volume, TexelFormat::rgba32f, {2, 2}, 3}}) {
    cpu::CpuTexture texture({layout, true});
    texture.upload(bytes_of(std::vector<float>(layout.byte_count() / sizeof(float), 7)));
    ThreadPool pool(1);
    texture.build_mipmaps(pool);
    for (int mode = 0; mode < 9; ++mode) {
      const auto wild = [&] { return kWild[random_() % std::size(kWild)]; };
      const auto colours =
          read(cpu::Opcode::sample, texture.bind({static_cast<Filter>(mode / 3), static_cast<Wrap>(mode % 3)}, false),
               for_each_pixel([&](int) { return Vec4{wild(), wild(), wild(), wild()}; }));
      EXPECT_THAT(colours, testing::Each(Vec4{7, 7, 7, 7})) << "mode " << mode;
    }
  }
}

FRAGPLAY_ON_EACH_TARGET(Sampling);

}  // namespace
}  // namespace fragplay::test
