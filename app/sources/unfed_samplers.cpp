#include "sources/unfed_samplers.h"

#include <fmt/format.h>

#include <algorithm>

#include "sources/project_builder.h"

namespace fragplay::sources {
namespace {

// No file is named, so none is missing: such a shader is written for whatever is playing.
void substitute_music(Scene& scene, Channel& channel, const UnfedSampler& sampler, Missing missing,
                      const Notify& notify) {
  const Media beat{.kind = MediaKind::music,
                   .paths = {"music"},
                   .state = missing == Missing::blank ? MediaState::blank : MediaState::stand_in};
  if (!std::ranges::contains(scene.media, beat)) {
    notify(fmt::format("{}: '{}' reads {}; --audio FILE plays a file in its place", sampler.place, sampler.name,
                       missing == Missing::blank ? "silence" : "a stand-in beat"));
  }
  feed_channel(scene, channel, beat);
}

}  // namespace

void substitute_unfed(Scene& scene, std::size_t pass, const UnfedSampler& sampler, Missing missing,
                      const Notify& notify) {
  Channel& channel = channel_of(scene.passes.at(pass), sampler.channel);
  if (channel.signal != Signal::analyser) return substitute_music(scene, channel, sampler, missing, notify);
  const bool goes_by_name = sampler.name.starts_with("u_tex") || !channel.name.empty();
  const std::string settable = goes_by_name ? sampler.name : fmt::format("iChannel{}", sampler.channel);
  const std::string remedy =
      !sampler.has_own_channel ? "use iChannel0 or u_tex0 in its place, with a file of its shape"
      : !channel.name.empty()
          ? fmt::format("give it a file with --set {}=FILE", settable)
          : fmt::format("give it a file with --set {}=FILE or an #iChannel{} line", settable, sampler.channel);
  const std::string cause = fmt::format("nothing feeds '{}'", sampler.name);
  if (missing == Missing::error) {
    throw UnfedError(sampler.place, cause, remedy + ", or go without by --missing stand-in or --missing blank");
  }
  const bool stand_in = missing == Missing::stand_in;
  notify(fmt::format("{}: {}, so it reads {}; {}", sampler.place, cause, stand_in ? "a stand-in" : "black", remedy));
  if (!stand_in) return;
  feed_channel(scene, channel, {.kind = sampler.kind, .paths = {sampler.name}, .state = MediaState::stand_in});
}

}  // namespace fragplay::sources
