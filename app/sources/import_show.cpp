#include <fmt/format.h>

#include <algorithm>

#include "media/stock.h"
#include "sources/import.h"
#include "sources/readers.h"
#include "sources/show_parts.h"
#include "sources/toml_text.h"

namespace fragplay::sources {
namespace {

std::string toml_scene(const Clip& clip, const std::vector<std::string>& folders) {
  std::string text = "\n[[scene]]\n" + toml_line("source", toml_string(folders[clip.part]));
  text += toml_line("length", fmt::format("{}", clip.length));
  if (clip.fade > 0) text += toml_line("fade", fmt::format("{}", clip.fade));
  if (clip.transition) text += toml_line("transition", toml_string(folders[*clip.transition]));
  for (const Parameter& parameter : clip.parameters) {
    const bool is_constant = parameter.keys.empty();
    text += toml_line((is_constant ? "set." : "keys.") + toml_string(parameter.name),
                      is_constant ? toml_numbers(parameter.value, parameter.components) : toml_keyframes(parameter));
  }
  return text;
}

}  // namespace

FolderFiles show_folder_files(const ShowPlan& plan, const LoadOptions& options,
                              const std::function<void(Content&)>& on_part) {
  ShowParts parts(plan, options);
  FolderFiles files;
  const auto add_folder = [&](const std::string& folder, Content content) {
    on_part(content);
    for (auto& [path, bytes] : project_folder_files(content))
      files[fmt::format("{}/{}", folder, path)] = std::move(bytes);
    Scene scene = std::move(scene_of(content));
    for (Media& input : scene.media) input.files = {};
    return scene;
  };

  std::string toml = toml_credits(plan.scene.credits);
  if (parts.has_music_shader()) {
    try {
      add_folder("music", parts.read_music(parts.options()));
    } catch (const Error& error) {
      throw parts.blame_music(error);
    }
    toml += toml_line("music", toml_string("music"));
  } else if (parts.has_music()) {
    const Media& song = plan.scene.media.front();
    const std::string path = "media/" + safe_file_name(song.paths.empty() ? "" : media::base_name(song.paths.front()));
    if (!song.files.empty()) files[path] = song.files.front();
    toml += toml_line("music", toml_string(path));
  }
  if (plan.shuffle) toml += toml_line("shuffle", "true");
  WindowDefaults window = plan.scene.window;
  window.length.reset();
  toml += toml_window(window);

  std::vector<std::string> folders;
  std::vector<Scene> scenes;
  for (std::size_t part = 0; part < plan.parts.size(); ++part) {
    folders.push_back(fmt::format("{}-{}", part + 1, safe_file_name(Path(plan.parts[part].name).stem())));
    try {
      scenes.push_back(add_folder(folders.back(), parts.read(part, parts.options())));
    } catch (const Error& error) {
      throw parts.blame(error, part);
    }
  }
  parts.refuse_unplaced_settings();
  std::vector<const Scene*> known(scenes.size());
  std::ranges::transform(scenes, known.begin(), [](const Scene& scene) { return &scene; });
  for (const Clip& clip : parts.clips(known)) toml += toml_scene(clip, folders);
  check_toml_limits(toml, "");  // or the folder could not be opened
  files[kProjectFile].assign(toml.begin(), toml.end());
  return files;
}

}  // namespace fragplay::sources
