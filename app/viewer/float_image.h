#pragma once

#include <future>

#include "debug/capture.h"

namespace fragplay::viewer {

// Draws the last frame's Image pass again in floats, as the shader wrote them. That takes a program of its own, which
// is compiled in the background when it is first wanted. It is used from the renderer's thread.
class FloatImage {
 public:
  explicit FloatImage(Renderer& renderer) : renderer_(renderer) {}

  enum class State : std::uint8_t { compiling, ready, refused };

  // Those below need it to be ready.
  [[nodiscard]] State prepare(const std::shared_ptr<const Demo>& demo, int pass, const PassInputs& inputs);

  // Empty if it is discarded.
  [[nodiscard]] std::optional<Vec4> pixel(const PassInputs& inputs, Pixel pixel);
  // The whole picture, in that many texels.
  [[nodiscard]] const Texture& picture(const PassInputs& inputs, Size area);
  void drop_picture() { picture_.reset(); }

 private:
  void draw(const PassInputs& inputs, const Uniforms& uniforms, Texture& target);

  Renderer& renderer_;
  std::weak_ptr<const Demo> demo_;  // whose program is here, or on its way
  std::future<std::shared_ptr<Program>> loading_;
  std::shared_ptr<Program> program_;
  std::unique_ptr<Texture> quad_, picture_;
  std::optional<Uniforms> pictured_;
};

// Whether they are those of one frame.
[[nodiscard]] bool are_alike(const std::optional<Uniforms>& before, const Uniforms& now);

}  // namespace fragplay::viewer
