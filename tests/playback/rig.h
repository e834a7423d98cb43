#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "compiler/compiler.h"
#include "playback/playback.h"

namespace fragplay::test {

// Runs `check` on the interpreter and on both of Vulkan's pipelines. Any validation message fails the test.
void on_each_renderer(const std::function<void(Renderer&)>& check);

// A demo, written pass by pass. A body is that of the entry point, whose colour is `o`, at the point `p`; in a Cubemap
// pass `ray` is the direction.
class Sketch {
 public:
  Sketch& buffer(int index, const std::string& body, std::vector<Channel> channels = {});
  Sketch& cube(const std::string& body, std::vector<Channel> channels = {});
  // `body` returns the sample for `samp` and `time`.
  Sketch& sound(const std::string& body, std::vector<Channel> channels = {});
  Sketch& media(Media media);
  Sketch& change(const std::function<void(Scene&)>& edit);
  [[nodiscard]] std::shared_ptr<const Demo> image(const std::string& body, std::vector<Channel> channels = {});

 private:
  Sketch& add(Pass pass, const std::string& code);

  Project project_;
};

[[nodiscard]] Channel buffer_input(int index, Filter filter = Filter::nearest, Wrap wrap = Wrap::clamp);
[[nodiscard]] Channel media_input(int index, Sampler sampler = {}, bool flip = false);

// A PNG file. `rgba` has the bottom row first.
[[nodiscard]] Media picture_of(Size size, const Bytes& rgba);

// Plays a demo frame by frame, on a canvas of floats unless told otherwise.
class Rig {
 public:
  Rig(std::shared_ptr<const Demo> demo, Renderer& renderer, Size size = {4, 4},
      TexelFormat format = TexelFormat::rgba32f);

  // Draws the next frames, and returns the canvas's first pixel.
  Vec4 step(int frames = 1);
  // A byte reads as its own value, from 0 to 255.
  [[nodiscard]] Vec4 texel(const Texture& texture, int x, int y) const;
  [[nodiscard]] Vec4 pixel(int x, int y) { return texel(playback.canvas(), x, y); }

  Playback playback;
  FixedTimeline timeline;
  KeyTexels keys{};
  int next_frame = 0;

 private:
  Renderer& renderer_;
};

[[nodiscard]] inline auto is_near(float r, float g, float b, float tolerance = 1e-4F) {
  return testing::Pointwise(testing::FloatNear(tolerance), Vec4{r, g, b, 1});
}

}  // namespace fragplay::test
