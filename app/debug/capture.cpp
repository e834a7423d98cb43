#include "debug/capture.h"

#include <algorithm>
#include <bit>

namespace fragplay::debug {
namespace {

using QuadTexels = std::array<std::array<std::uint32_t, 4>, 4>;

// What a pixel holds until it is written: four floats that no shader is likely to give.
constexpr std::array<std::uint32_t, 4> kUnwritten{0xf1a9'91a7, 0xf2b8'a2b6, 0xf3c7'b3c5, 0xf4d6'c4d4};

}  // namespace

CapturedDraw capture(Renderer& renderer, const PassInputs& inputs) {
  CapturedDraw captured{.uniforms = inputs.uniforms, .target = inputs.target, .is_outdated = inputs.is_outdated};
  std::vector<const Texture*> taken;
  const auto take = [&](const Texture* texture) -> std::optional<std::size_t> {
    if (!texture) return std::nullopt;
    if (const auto known = std::ranges::find(taken, texture); known != taken.end()) return known - taken.begin();
    taken.push_back(texture);
    captured.textures.push_back({texture->spec(), Bytes(texture->spec().layout.byte_count())});
    renderer.read(*texture, captured.textures.back().texels);
    return taken.size() - 1;
  };
  for (int number = 0; number < kMaxChannels; ++number) {
    captured.channels[number] = {take(inputs.channels[number].texture), inputs.channels[number].sampler};
  }
  captured.storage = take(inputs.storage);
  return captured;
}

Replay::Replay(const CapturedDraw& captured, const Spirv& module, TexelFormat format, Size area,
               const ReplayOptions& options)
    : interpreter(options.simd),
      uniforms(captured.uniforms),
      on_stop_(options.stop, [this] { interpreter.cancel(); }),
      program_(interpreter.load_program(module, format)) {
  for (const auto& [spec, texels] : captured.textures) {
    Texture& texture = *add_texture(spec);
    interpreter.upload(texture, texels);
    if (spec.mipmapped) interpreter.build_mipmaps(texture);
  }
  draw = {.program = program_.get(),
          .target = add_texture({.layout = {TextureShape::flat, format, area}, .drawable = true}),
          .area = area,
          .uniforms = &uniforms};
  for (int number = 0; number < kMaxChannels; ++number) {
    const auto& [texture, sampler] = captured.channels[number];
    draw.channels[number] = {texture ? textures_[*texture].get() : nullptr, sampler};
  }
  if (captured.storage) {
    Texture* const before = textures_[*captured.storage].get();
    draw.storage = {add_texture(before->spec()), before};
  }
}

Texture* Replay::add_texture(const TextureSpec& spec) {
  return textures_.emplace_back(interpreter.create_texture(spec)).get();
}

void LonePixel::prepare(Renderer& renderer, Texture& target, Uniforms& uniforms) const {
  uniforms.coord_offset = {static_cast<float>(pixel_.x - in_quad().x), static_cast<float>(pixel_.y - in_quad().y)};
  renderer.upload(target, bytes_of(QuadTexels{kUnwritten, kUnwritten, kUnwritten, kUnwritten}));
}

std::optional<Vec4> LonePixel::colour(Renderer& renderer, const Texture& target) const {
  std::array<std::uint8_t, sizeof(QuadTexels)> bytes{};
  renderer.read(target, bytes);
  const auto texel = std::bit_cast<QuadTexels>(bytes)[2 * in_quad().y + in_quad().x];
  return texel == kUnwritten ? std::nullopt : std::optional(std::bit_cast<Vec4>(texel));
}

}  // namespace fragplay::debug
