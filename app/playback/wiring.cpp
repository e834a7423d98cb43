#include "playback/wiring.h"

namespace fragplay {
namespace {

int cube_target(const Scene& scene) { return static_cast<int>(scene.buffers.size()); }

}  // namespace

std::vector<int> frame_order(const Scene& scene) {
  std::vector<int> order;
  for (const PassKind kind : {PassKind::buffer, PassKind::cubemap, PassKind::image}) {
    for (std::size_t index = 0; index < scene.passes.size(); ++index) {
      if (scene.passes[index].kind == kind) order.push_back(static_cast<int>(index));
    }
  }
  return order;
}

std::vector<const Channel*> channels_read_by(const LoadedPass& loaded) {
  std::vector<const Channel*> read;
  for (std::size_t number = 0; number < loaded.pass->channels.size(); ++number) {
    if (loaded.facts.reads_channels[number]) read.push_back(&loaded.pass->channels[number]);
  }
  return read;
}

std::optional<int> target_read_by(const Channel& channel, const Scene& scene) {
  if (channel.kind == InputKind::buffer) return channel.index;
  if (channel.kind == InputKind::cube_buffer) return cube_target(scene);
  return std::nullopt;
}

std::optional<int> target_written_by(const Pass& pass, const Scene& scene) {
  if (pass.kind == PassKind::buffer) return pass.buffer;
  if (pass.kind == PassKind::cubemap) return cube_target(scene);
  return std::nullopt;
}

std::vector<TargetSpec> plan_targets(const Scene& scene, const std::vector<LoadedPass>& passes,
                                     const FormulaInputs& sizes) {
  std::vector<TargetSpec> specs;
  const auto add = [&](const TextureLayout& layout) { specs.push_back({{.layout = layout, .drawable = true}}); };
  for (const Buffer& buffer : scene.buffers) {
    add({TextureShape::flat, TexelFormat::rgba32f, size_of(buffer, sizes)});
  }
  const auto touch = [&](int target) -> TargetSpec& {
    if (target == cube_target(scene) && specs.size() == scene.buffers.size()) {
      add({TextureShape::cube, TexelFormat::rgba16f, {kCubeSide, kCubeSide}, 6});
    }
    return specs.at(target);
  };

  for (const LoadedPass& loaded : passes) {
    const std::optional<int> written = target_written_by(*loaded.pass, scene);
    if (written) touch(*written).two_copies |= loaded.facts.discards;
    for (const Channel& channel : loaded.pass->channels) {
      const std::optional<int> read = target_read_by(channel, scene);
      if (!read) continue;
      TargetSpec& spec = touch(*read);
      spec.texture.mipmapped |= channel.sampler.filter == Filter::mipmap;
      spec.two_copies |= read == written;
    }
  }
  return specs;
}

bool targets_have_memory(const Scene& scene, const std::vector<LoadedPass>& passes) {
  std::vector<bool> fresh(scene.buffers.size() + 1);
  std::vector<bool> read_stale(fresh.size());
  for (const LoadedPass& loaded : passes) {
    for (const Channel* channel : channels_read_by(loaded)) {
      const std::optional<int> read = target_read_by(*channel, scene);
      if (read && !fresh.at(*read)) read_stale[*read] = true;
    }
    if (const std::optional<int> written = target_written_by(*loaded.pass, scene)) {
      if (loaded.facts.discards || loaded.facts.has_storage || read_stale.at(*written)) return true;
      fresh[*written] = true;
    }
  }
  return false;
}

}  // namespace fragplay
