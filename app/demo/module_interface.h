#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

// What a SPIR-V module may expect from a renderer. It is part of the bundle format: see docs/module-interface.md.
//
// A module is a Vulkan 1.0 fragment shader whose entry point is "main". It reads FragCoord, the uniform block and the
// channels, and writes one vec4 to location 0. Row 0 of every image is the bottom row, so FragCoord needs no flip.
// Renderers promise that a fetch outside a texture gives zero, with alpha 1 where the format has no alpha.
namespace fragplay {

using Spirv = std::vector<std::uint32_t>;
using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;

inline constexpr int kMaxChannels = 16;
inline constexpr int kMaxParameters = 64;

// All in descriptor set 0. Channel n is a combined image sampler at kFirstChannelBinding + n.
inline constexpr int kUniformBinding = 0;
inline constexpr int kFirstChannelBinding = 1;

// A buffer pass may have two r32ui storage images of its own, as wide as its target and kStoragePlanes times as high.
// The first is zero when the pass starts; the second is the first as the last frame left it.
inline constexpr int kFirstStorageBinding = 19;
inline constexpr int kStorageImages = 2;
inline constexpr int kStoragePlanes = 3;
[[nodiscard]] constexpr bool is_storage_binding(std::uint32_t binding) {
  return binding - kFirstStorageBinding < kStorageImages;
}

// The ids of an Image pass's boolean specialization constants, which are false unless a file needs them.
inline constexpr std::uint32_t kKeepsAlphaId = 2000;  // its alpha is the shader's, and not 1
inline constexpr std::uint32_t kClampsId = 2001;      // it clamps to 0 to 1, as a canvas of bytes would

inline constexpr int kCubeSide = 1024;
inline constexpr int kSampleRate = 44100;
inline constexpr int kSoundBlockSide = 512;  // a Sound pass draws a square of samples, row by row, into RGBA8

struct ChannelUniforms {
  Vec3 resolution{};
  float time = 0;
};

// The uniform block, laid out as std140. A module may declare any subset of it, at these offsets.
struct Uniforms {
  Vec3 resolution{};
  float time = 0;
  Vec4 mouse{};
  Vec4 date{};
  float time_delta = 0;
  float frame_rate = 0;
  std::int32_t frame = 0;
  float sample_rate = kSampleRate;
  // The shader's fragCoord is FragCoord.xy * coord_scale + coord_offset, whatever `resolution` says. Adaptive
  // resolution, supersampling and tiled export all come from this.
  Vec2 coord_scale{1, 1};
  Vec2 coord_offset{};
  Vec2 hover{};                    // the pointer in pixels from the bottom left, pressed or not
  std::int32_t cube_face = 0;      // Cubemap pass: +X, -X, +Y, -Y, +Z, -Z
  std::int32_t sample_offset = 0;  // Sound pass: the block's first sample
  float time_offset = 0;           // Sound pass: that sample's time
  std::int32_t paused = 0;
  std::int32_t debug_draw = 0;
  std::int32_t reserved = 0;
  std::array<ChannelUniforms, kMaxChannels> channels{};
  std::array<Vec4, kMaxParameters> parameters{};  // Scene::parameters in order; integers are stored as floats
};
static_assert(offsetof(Uniforms, coord_scale) == 64 && offsetof(Uniforms, channels) == 112 &&
              offsetof(Uniforms, parameters) == 368 && sizeof(Uniforms) == 1392);

}  // namespace fragplay
