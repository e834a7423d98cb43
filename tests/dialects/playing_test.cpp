// What only a window does: it skips frames that have not changed, and sets parameters as it plays.
#include <gmock/gmock.h>

#include "cpu/cpu_renderer.h"
#include "playback/playback.h"
#include "sources/playlist.h"

namespace fragplay::test {
namespace {

class Playing : public testing::Test {
 protected:
  Playback play(const std::string& text) {
    const auto playlist = sources::Playlist::from_bytes({text.begin(), text.end()}, "pasted");
    return {std::make_shared<const Demo>(playlist.load(0, {})), {}, *renderer_, {4, 2}};
  }

  static FrameInput frame(int number) { return {.time = {.frame = number, .seconds = number / 60.0}}; }

 private:
  std::unique_ptr<Renderer> renderer_ = cpu::create_renderer({.threads = 1});
};

TEST_F(Playing, APassWithStorageImagesIsNeverUpToDate) {
  const auto is_skipped = [this](const std::string& statement) {
    Playback playback = play("uniform vec2 v2Resolution; layout(r32ui) uniform uimage2D[3] computeTex; void main() {" +
                             statement + "}");
    for (const int number : {0, 1}) playback.draw_frame(frame(number));
    EXPECT_EQ(playback.has_memory(), !statement.empty());
    return playback.has_drawn(frame(2));
  };
  EXPECT_TRUE(is_skipped(""));
  EXPECT_FALSE(is_skipped("imageStore(computeTex[0], ivec2(0), uvec4(1));"));
}

TEST_F(Playing, ASweepGoesOnUntilItIsSet) {
  Playback playback = play("vec4 transition(vec2 uv) { return vec4(progress); }");
  playback.draw_frame(frame(1));
  EXPECT_FALSE(playback.has_drawn(frame(2)));
  playback.set_parameter(0, Vec4{0.5});
  playback.draw_frame(frame(2));
  EXPECT_TRUE(playback.has_drawn(frame(3)));
}

TEST_F(Playing, AParameterResizesItsBufferAndAnEventFiresAgain) {
  Playback playback =
      play(R"(/*{"INPUTS": [{"NAME": "n", "TYPE": "long", "DEFAULT": 3}, {"NAME": "go", "TYPE": "event"}],
      "PASSES": [{"TARGET": "t", "WIDTH": "$n"}]}*/ void main() {})");
  playback.set_parameter(0, Vec4{7});
  for (int number = 0; number < 4; ++number) {
    if (number % 2 == 1) playback.set_parameter(1, Vec4{1});
    playback.draw_frame(frame(number));
    EXPECT_EQ(playback.parameter(1)[0], number % 2);
  }
  EXPECT_EQ(playback.buffer(0).spec().layout.size, (Size{7, 2}));
}

}  // namespace
}  // namespace fragplay::test
