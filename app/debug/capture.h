#pragma once

#include <stop_token>

#include "cpu/watched_interpreter.h"
#include "playback/playback.h"

// The debugger and the profiler run one draw again on the interpreter, whichever renderer made it.
namespace fragplay::debug {

// PassInputs, in the host's memory.
struct CapturedDraw {
  struct HeldTexture {
    TextureSpec spec;
    Bytes texels;
  };
  struct Channel {
    std::optional<std::size_t> texture;
    Sampler sampler;
  };

  Uniforms uniforms;
  std::vector<HeldTexture> textures;
  std::array<Channel, kMaxChannels> channels;
  std::optional<std::size_t> storage;
  TextureLayout target;
  bool is_outdated = false;
};

// On the thread of the renderer that has the textures. It may throw Cancelled.
[[nodiscard]] CapturedDraw capture(Renderer& renderer, const PassInputs& inputs);

// How a captured draw is run again.
struct ReplayOptions {
  std::optional<cpu::SimdTarget> simd;
  std::stop_token stop;  // makes the call that has it throw Cancelled soon
};

// An interpreter of its own, with a captured draw ready on it.
class Replay {
 public:
  Replay(const CapturedDraw& captured, const Spirv& module, TexelFormat format, Size area,
         const ReplayOptions& options);

  cpu::WatchedInterpreter interpreter;
  Uniforms uniforms;
  Draw draw;

 private:
  Texture* add_texture(const TextureSpec& spec);

  std::stop_callback<std::function<void()>> on_stop_;
  std::unique_ptr<Program> program_;
  std::vector<std::unique_ptr<Texture>> textures_;
};

// One pixel of a pass, drawn by itself with the three others of its quad, which derivatives need.
class LonePixel {
 public:
  static constexpr TextureLayout kLayout{TextureShape::flat, TexelFormat::rgba32f, {2, 2}};

  explicit LonePixel(Pixel pixel) : pixel_(pixel) {}

  [[nodiscard]] Pixel in_quad() const { return {pixel_.x % 2, pixel_.y % 2}; }
  // Before the draw, whose target has kLayout.
  void prepare(Renderer& renderer, Texture& target, Uniforms& uniforms) const;
  // After it. Empty if the pixel was discarded.
  [[nodiscard]] std::optional<Vec4> colour(Renderer& renderer, const Texture& target) const;

 private:
  Pixel pixel_;
};

}  // namespace fragplay::debug
