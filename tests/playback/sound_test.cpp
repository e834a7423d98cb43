#include "playback/sound_pass.h"
#include "rig.h"

namespace fragplay::test {
namespace {

constexpr int kBlockSamples = kSoundBlockSide * kSoundBlockSide;

std::array<int, 2> sample_of(SoundPass& pass, int sample) {
  std::vector<std::int16_t> chunk(2 * kSoundChunkSamples);
  pass.compute(sample / kSoundChunkSamples, chunk);
  const int at = 2 * (sample % kSoundChunkSamples);
  return {chunk[at], chunk[at + 1]};
}

TEST(Sound, CountsSamplesAndTimeAcrossChunksAndBlocks) {
  const auto demo = Sketch().sound("return vec2(float(samp % 1000) / 1024., time / 256.);").image("");
  on_each_renderer([&](Renderer& renderer) {
    SoundPass pass(demo, media::kAllDecoders, renderer, {});
    for (const int sample : {7'000'123, 0, 513, kSoundChunkSamples + 1, kBlockSamples - 1, kBlockSamples}) {
      const auto [left, right] = sample_of(pass, sample);
      EXPECT_EQ(left, sample % 1000 * 32) << sample;
      EXPECT_NEAR(right, sample * 128.0 / kSampleRate, 1) << sample;
    }
  });
}

TEST(Sound, OnlyTheHighByteSaturatesAndOnlyPicturesAreInputs) {
  const auto demo = Sketch()
                        .media(picture_of({1, 1}, {255, 0, 0, 255}))
                        .buffer(0, "o = vec4(1);")
                        .sound(R"(return samp == 0 ? vec2(texture(iChannel0, vec2(0)).r, -1)
                                     : vec2(texture(iChannel1, vec2(0)).a / 2., iDate.w / 8.);)",
                               {media_input(0), buffer_input(0)})
                        .image("");
  on_each_renderer([&](Renderer& renderer) {
    SoundPass pass(demo, media::kAllDecoders, renderer, {2024, 0, 1, 2.75});
    EXPECT_THAT(sample_of(pass, 0), testing::ElementsAre(65280 - 32768, -32768));
    EXPECT_THAT(sample_of(pass, 1), testing::ElementsAre(16384, 8192));
  });
}

TEST(Sound, ADiscardedSampleIsThatOfTheBlockBefore) {
  const auto demo =
      Sketch().sound("int block = samp >> 18; if (block > 1) discard; return vec2(block) / 2.;").image("");
  on_each_renderer([&](Renderer& renderer) {
    SoundPass pass(demo, media::kAllDecoders, renderer, {});
    EXPECT_EQ(sample_of(pass, 3 * kBlockSamples + 20'000)[0], 16384);
    EXPECT_EQ(sample_of(pass, 20'000)[0], 0);
  });
}

}  // namespace
}  // namespace fragplay::test
