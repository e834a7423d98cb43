#include "sources/unfed_samplers.h"

#include <fmt/format.h>

#include "sources/project_builder.h"

namespace fragplay::sources {

void substitute_unfed(Scene& scene, std::size_t pass, const UnfedSampler& sampler, Missing missing,
                      const Notify& notify) {
  const std::string settable =
      sampler.name.starts_with("u_tex") ? sampler.name : fmt::format("iChannel{}", sampler.channel);
  const std::string remedy =
      sampler.has_own_channel
          ? fmt::format("give it a file with --set {}=FILE or an #iChannel{} line", settable, sampler.channel)
          : "use iChannel0 or u_tex0 in its place, with a file of its shape";
  const std::string cause = fmt::format("nothing feeds '{}'", sampler.name);
  if (missing == Missing::error) {
    throw UnfedError(sampler.place, cause, remedy + ", or go without by --missing stand-in or --missing blank");
  }
  const bool stand_in = missing == Missing::stand_in;
  notify(fmt::format("{}: {}, so it reads {}; {}", sampler.place, cause, stand_in ? "a stand-in" : "black", remedy));
  if (!stand_in) return;
  feed_channel(scene, channel_of(scene.passes.at(pass), sampler.channel),
               {.kind = sampler.kind, .paths = {sampler.name}, .state = MediaState::stand_in});
}

}  // namespace fragplay::sources
