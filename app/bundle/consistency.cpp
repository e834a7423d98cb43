#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "bundle/layout.h"
#include "demo/formula.h"

namespace fragplay::bundle {
namespace {

void require(bool holds, const char* otherwise) {
  if (!holds) throw Error("", std::string("has a demo with ") + otherwise, "pack it again from its sources");
}

void check_size(const std::optional<Size>& size) {
  if (!size) return;
  require(std::min(size->width, size->height) > 0, "a buffer or window of no size");
  if (std::max(size->width, size->height) > limits::kImageSide) {
    beyond_limit(std::to_string(limits::kImageSide) + " pixels a side");
  }
}

bool is_within(int index, std::size_t count) { return index >= 0 && static_cast<std::size_t>(index) < count; }

void check_pass(const Pass& pass, const Scene& scene) {
  require(pass.kind != PassKind::buffer || is_within(pass.buffer, scene.buffers.size()),
          "a pass that writes no buffer");
  for (const Channel& channel : pass.channels) {
    require(channel.kind != InputKind::buffer || is_within(channel.index, scene.buffers.size()),
            "a channel that names no buffer");
    require(channel.kind != InputKind::media || is_within(channel.index, scene.media.size()),
            "a channel that names no media");
  }
}

void check_media(const Media& media) {
  const std::size_t files = media.state != MediaState::file ? 0 : media.kind == MediaKind::cubemap ? 6 : 1;
  require(media.state != MediaState::unresolved && media.files.size() == files &&
              (files == 0 || media.paths.size() == files),
          "media whose files are missing");
}

void check_parameters(const std::vector<Parameter>& parameters) {
  for (const Parameter& parameter : parameters) {
    require(parameter.components > 0, "an empty parameter");
    double before = -HUGE_VAL;
    for (const Keyframe& key : parameter.keys) {
      require(key.at > before, "keyframes out of order");
      before = key.at;
    }
  }
}

void check_show(const Show& show) {
  require(!show.clips.empty(), "no scenes");
  Bytes is_played(show.part_count);
  for (const Clip& clip : show.clips) {
    require(std::max(clip.part, clip.transition.value_or(0)) < show.part_count, "a scene that names no demo");
    is_played[clip.part] = is_played[clip.transition.value_or(clip.part)] = 1;
    require(clip.length >= limits::kShortestScene && clip.length <= limits::kLongestScene && clip.fade >= 0 &&
                clip.fade <= clip.length,
            "a scene's length or fade out of range");
    check_parameters(clip.parameters);
  }
  require(!std::ranges::contains(is_played, 0), "a part that no scene plays");
}

}  // namespace

void check_consistent(const Demo& demo) {
  const Scene& scene = demo.scene;
  require(demo.modules.size() == scene.passes.size(), "not one module for each pass");
  if (demo.show) {
    check_show(*demo.show);
    require(std::ranges::count(scene.passes, PassKind::sound, &Pass::kind) == std::ssize(scene.passes),
            "both scenes and passes");
  } else {
    require(std::ranges::count(scene.passes, PassKind::image, &Pass::kind) == 1, "not exactly one Image pass");
  }
  for (const Pass& pass : scene.passes) check_pass(pass, scene);
  for (const Media& media : scene.media) check_media(media);
  for (const Buffer& buffer : scene.buffers) {
    check_size(buffer.size);
    check_formulas(buffer, scene.parameters);
  }
  check_parameters(scene.parameters);
  check_size(scene.window.size);
  const double length = scene.window.length.value_or(1);
  require(length > 0 && std::isfinite(length), "a length out of range");
}

}  // namespace fragplay::bundle
