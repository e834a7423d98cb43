#include "playback/animation.h"

#include "media/texture.h"
#include "playback/wiring.h"

namespace fragplay {
namespace {

constexpr Uniforms kHovering{.hover = {1, 1}};
constexpr Uniforms kInMotion{.time = 1,
                             .mouse = {1, 1, 1, 1},
                             .date = {1, 1, 1, 1},
                             .time_delta = 1,
                             .frame_rate = 1,
                             .frame = 1,
                             .hover = {1, 1}};

bool plays(const Scene& scene, const Channel& channel) {
  if (channel.kind != InputKind::media) return channel.kind >= InputKind::outgoing;
  const MediaKind kind = scene.media[channel.index].kind;
  return media::is_audio(kind) || media::is_video(kind);
}

}  // namespace

Animation animation_of(const Scene& scene, const std::vector<LoadedPass>& passes) {
  Animation found{.steady = std::vector<bool>(scene.passes.size())};
  std::vector<bool> steady_targets(scene.buffers.size() + 1);  // so far in the frame
  Uniforms in_motion = kInMotion;
  Uniforms keyed;
  for (std::size_t index = 0; index < scene.parameters.size(); ++index) {
    if (scene.parameters[index].is_animated()) in_motion.parameters[index] = {1, 1, 1, 1};
    if (!scene.parameters[index].keys.empty()) keyed.parameters[index] = {1, 1, 1, 1};
  }
  for (const LoadedPass& loaded : passes) {
    bool steady = !loaded.facts.has_storage && loaded.facts.sees_alike({}, in_motion);
    for (const Channel* channel : channels_read_by(loaded)) {
      const std::optional<int> read = target_read_by(*channel, scene);
      found.has_lulls |= plays(scene, *channel);
      steady = steady && !plays(scene, *channel) && (!read || steady_targets[*read]);
    }
    found.has_lulls |= !loaded.facts.sees_alike({}, keyed);
    found.reads_hover |= !loaded.facts.sees_alike({}, kHovering);
    found.steady[loaded.index] = steady;
    if (const std::optional<int> written = target_written_by(*loaded.pass, scene)) steady_targets[*written] = steady;
  }
  return found;
}

}  // namespace fragplay
