#include <cmath>

#include "cpu/cpu_renderer.h"
#include "rig.h"

namespace fragplay::test {
namespace {

constexpr Size kWide{640, 360};
// Hard edges on a smooth ground.
constexpr const char* kDiscs =
    "vec2 q = (p + iTime * vec2(47, 23)) / 90.;"
    "o.rgb = length(fract(q) - .5) < .3 ? vec3(1, .8, .1) : vec3(p / iResolution.xy * .5, .5 + .3 * sin(q.x));";

class Drafts : public testing::TestWithParam<cpu::SimdTarget> {
 protected:
  // A share below 1 gives a draft.
  Bytes draw(const std::string& body, Size size, double share, int frame = 0, int threads = 2) {
    const auto renderer = cpu::create_renderer({.simd = GetParam(), .threads = threads});
    Playback playback(Sketch().image(body), media::kAllDecoders, *renderer, size);
    playback.advance(FixedTimeline().input(frame));
    playback.draw_image({.area = size, .share = share});
    Bytes texels(4 * size.area());
    renderer->read(playback.canvas(), texels);
    return texels;
  }
};

INSTANTIATE_TEST_SUITE_P(, Drafts, testing::ValuesIn(cpu::available_targets()),
                         [](const auto& target) { return std::string(name_of(target.param)); });

double share_of_pixels_within(const Bytes& a, const Bytes& b, int tolerance) {
  std::size_t alike = 0;
  for (std::size_t at = 0; at < a.size(); at += 4) {
    int worst = 0;
    for (std::size_t part = at; part < at + 4; ++part) worst = std::max(worst, std::abs(a[part] - b[part]));
    alike += worst <= tolerance;
  }
  return 4.0 * static_cast<double>(alike) / static_cast<double>(a.size());
}

TEST_P(Drafts, FindEdgesInEveryFrameOfAMotion) {
  // An even grid of as many pixels would blur a twentieth of them.
  for (int frame = 0; frame < 6; ++frame) {
    EXPECT_GT(share_of_pixels_within(draw(kDiscs, kWide, 0.2, frame), draw(kDiscs, kWide, 1, frame), 8), 0.998);
  }
}

TEST_P(Drafts, ShadeAboutAsManyPixelsAsTheyCanAfford) {
  // No guess is right about noise.
  const std::string noise =
      "uint h = uint(p.x) * 747796405u + uint(p.y) * 2891336453u; h = (h ^ h >> 15) * 2246822519u;"
      "h = (h ^ h >> 13) * 3266489917u; o.rgb = vec3(uvec3(h >> 8, h >> 16, h >> 24) & 255u) / 255.;";
  for (const std::string& body : {noise, noise + "o.r += dFdx(p.y);"}) {
    const Bytes whole = draw(body, kWide, 1);
    for (const double share : {0.02, 0.11, 0.6}) {
      EXPECT_THAT(share_of_pixels_within(draw(body, kWide, share), whole, 0) / share,
                  testing::AllOf(testing::Gt(0.65), testing::Lt(0.9)))
          << share;
    }
  }
}

TEST_P(Drafts, CoverEverySizeToItsLastPixel) {
  const std::string ramps = "o.rgb = vec3(p / 4096., .5);";
  for (const Size size : {Size{1, 1}, {2, 3}, {33, 1}, {1, 70}, {64, 64}, {65, 129}, {97, 34}, {1031, 9}}) {
    for (const double share : {0.001, 0.2, 0.99}) {
      EXPECT_EQ(share_of_pixels_within(draw(ramps, size, share), draw(ramps, size, 1), 2), 1)
          << size.width << " x " << size.height << " at " << share;
    }
  }
}

TEST_P(Drafts, HaveTheDerivativesOfAWholePicture) {
  const std::string slopes = "o.rgb = vec3(dFdx(p.x * .25 + p.y), dFdy(p.x + p.y * .75), fwidth(p.y * .2));";
  EXPECT_EQ(share_of_pixels_within(draw(slopes, {201, 99}, 0.1), draw(slopes, {201, 99}, 1), 0), 1);
}

TEST_P(Drafts, DoNotDependOnTheNumberOfThreads) {
  // The loop has a gate, at which tiles lend each other pixels.
  const std::string fractal =
      "vec2 c = p / 180. - vec2(2, 1), z = c; int i = 0;"
      "for (; i < 300 && dot(z, z) < 4.; i++) z = mat2(z, -z.y, z.x) * z + c;"
      "o.rgb = fract(vec3(i) / vec3(7, 31, 300));";
  const Bytes draft = draw(fractal, kWide, 0.3, 0, 1);
  EXPECT_TRUE(draft == draw(fractal, kWide, 0.3, 0, 5));
  EXPECT_GT(share_of_pixels_within(draft, draw(fractal, kWide, 1), 16), 0.95);
}

TEST_P(Drafts, AreWholeIfThePassCanDiscard) {
  const std::string holes = std::string("if (mod(p.x, 3.) < 1.) discard;") + kDiscs;
  EXPECT_TRUE(draw(holes, {64, 64}, 0.1) == draw(holes, {64, 64}, 1));
}

}  // namespace
}  // namespace fragplay::test
