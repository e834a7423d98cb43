#include "demo/show.h"

#include <algorithm>

namespace fragplay {

double Show::length() const {
  double total = 0;
  for (const Clip& clip : clips) total += clip.length;
  return total;
}

Demo demo_of_clip(const Show& show, const Clip& clip) {
  Demo demo = show.load_part(clip.part);
  for (Parameter& parameter : demo.scene.parameters) {
    const auto own = std::ranges::find(clip.parameters, parameter.name, &Parameter::name);
    if (own != clip.parameters.end()) parameter = *own;
  }
  return demo;
}

void for_each_part(const Demo& demo, const std::function<void(const Demo&)>& visit) {
  visit(demo);
  if (!demo.show) return;
  const Show& show = *demo.show;
  Bytes is_visited(show.part_count);
  for (std::size_t index = 0; index < show.clips.size(); ++index) {
    const Clip& clip = show.clips[index];
    try {
      for (const std::size_t part : {clip.part, clip.transition.value_or(clip.part)}) {
        if (is_visited[part] == 0) visit(show.load_part(part));
        is_visited[part] = 1;
      }
    } catch (const Error& error) {
      throw scene_error(error, index, clip.name);
    }
  }
}

Error scene_error(const Error& error, std::size_t index, const std::string& name) {
  const std::string& file = error.file().empty() ? name : error.file();
  return {"", "scene " + std::to_string(index + 1) + ": " + file + ": " + error.cause(), error.remedy()};
}

}  // namespace fragplay
