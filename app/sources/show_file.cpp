#include "sources/show_file.h"

#include <map>

#include "sources/project_builder.h"
#include "sources/settings.h"

namespace fragplay::sources {
namespace {

bool is_text(Section& section, const std::string& key) { return section.find(key)->is_string(); }

Vec4 value_for(const Parameter& parameter, Section& section, const std::string& key) {
  const Vec4 value = section.components(key, parameter.components);
  if (!fits_kind(parameter, value)) {
    section.fail_at(key, fmt::format("'{}' takes whole numbers", parameter.name));
  }
  return value;
}

// What a scene's `set` and `keys` make of its source's parameters.
std::vector<Parameter> tuned(Section scene, const std::vector<Parameter>& parameters) {
  std::vector<Parameter> changed;
  const auto change = [&](Section& table, const std::string& name) -> Parameter& {
    const auto own = std::ranges::find(parameters, name, &Parameter::name);
    if (own == parameters.end()) {
      table.fail_at(name, fmt::format("its source has no parameter '{}'", text_from_toml(name)));
    }
    if (std::ranges::contains(changed, name, &Parameter::name)) {
      table.fail_at(name, fmt::format("'{}' has both a value and keyframes", name));
    }
    Parameter& parameter = changed.emplace_back(*own);
    parameter.sweep = 0;
    parameter.keys.clear();
    return parameter;
  };
  scene.each("set", [&](Section& set) {
    for (const std::string& name : set.keys()) {
      if (is_text(set, name)) continue;
      Parameter& parameter = change(set, name);
      parameter.value = value_for(parameter, set, name);
    }
  });
  scene.each("keys", [&](Section& keys) {
    for (const std::string& name : keys.keys()) read_keyframes(keys, name, change(keys, name));
  });
  return changed;
}

// A source that the file names.
struct Reference {
  Path path;
  std::optional<std::size_t> demo;
  std::vector<Setting> files;  // for its channels

  [[nodiscard]] std::string key() const {
    std::string text = fmt::format("{}\n{}", path.string(), demo.value_or(0));
    for (const Setting& file : files) text += fmt::format("\n{}={}", file.name, file.value);
    return text;
  }

  [[nodiscard]] Content read(LoadOptions options) const {
    if (!is_folder(path)) refuse_unless_plain(path);
    const Playlist playlist = Playlist::open(path, options.on_read);
    if (demo ? *demo >= playlist.size() : playlist.size() > 1) {
      throw Error(path, fmt::format("holds {} demos", playlist.size()),
                  fmt::format("choose one with 'demo', from 1 to {}", playlist.size()));
    }
    for (const Setting& file : files) {
      for (const std::string& name : media_for_file(file.value).paths) {
        if (options.on_media) options.on_media(name);
      }
      options.settings.push_back(file);
    }
    return playlist.entries()[demo.value_or(0)].read(options);
  }
};

class ShowReader {
 public:
  ShowReader(std::shared_ptr<const toml::table> table, std::string file)
      : table_(std::move(table)), file_(std::move(file)), folder_(Path(file_).parent_path()) {}

  ShowPlan read(Section& top, Scene scene) {
    plan_.scene = std::move(scene);
    plan_.shuffle = top.flag("shuffle").value_or(false);
    if (top.find("pass")) top.fail_at("pass", "a show has scenes in place of passes");
    if (top.find("music")) read_music(top);
    const std::size_t count = top.items("scene").size();
    if (count == 0 || count > limits::kScenes) {
      top.fail_at("scene", fmt::format("a show has from 1 to {} scenes", limits::kScenes));
    }
    top.each("scene", [&](Section& section) { read_scene(section); });
    top.finish();
    return std::move(plan_);
  }

 private:
  static std::string one_path(Section& section, const std::string& key) {
    const std::vector<std::string> paths = section.paths(key);
    if (paths.size() == 1) return paths.front();
    if (!section.find(key)) section.fail(fmt::format("the scene needs '{}', the path of a shader or a project", key));
    section.fail_at(key, fmt::format("'{}' takes one path", key));
  }

  static ShowPlan::Part part_for(const Reference& source, const std::string& name, const std::string& place) {
    return {.name = name, .place = place, .key = source.key(), .read = [source](const LoadOptions& options) {
              return source.read(options);
            }};
  }

  void read_music(Section& top) {
    const std::string name = one_path(top, "music");
    const Path path = folder_ / name;
    if (has_source_extension(name) || is_folder(path)) {
      plan_.music = part_for({path}, name, Section::place_of(*top.find("music"), file_));
    } else {
      add_media(plan_.scene, media_for_file(name, MediaKind::music));
    }
  }

  std::size_t add_part(const Reference& source, const std::string& name, const std::string& place, bool is_transition) {
    const auto [known, is_new] = parts_.try_emplace({source.key(), is_transition}, plan_.parts.size());
    if (is_new) plan_.parts.emplace_back(part_for(source, name, place)).is_transition = is_transition;
    return known->second;
  }

  static void read_times(Section& section, Clip& clip) {
    clip.length = section.number("length").value_or(0);
    if (section.find("length") && !(clip.length >= limits::kShortestScene && clip.length <= limits::kLongestScene)) {
      section.fail_at("length", fmt::format("'length' must be from {} to {} seconds", limits::kShortestScene,
                                            limits::kLongestScene));
    }
    clip.fade = section.number("fade").value_or(0);
    if (clip.fade < 0 || (clip.length > 0 && clip.fade > clip.length)) {
      section.fail_at("fade", "'fade' must be from 0 to the scene's length");
    }
  }

  void read_scene(Section& section) {
    const auto place_of = [&](const std::string& key) { return Section::place_of(*section.find(key), file_); };
    Clip clip{.name = one_path(section, "source")};
    Reference source{folder_ / clip.name};
    if (const auto demo = section.get<std::int64_t>("demo", "a whole number")) {
      if (*demo < 1) section.fail_at("demo", "'demo' counts from 1");
      source.demo = *demo - 1;
    }
    section.each("set", [&](Section& set) {
      for (const std::string& name : set.keys()) {
        if (is_text(set, name)) source.files.push_back({text_from_toml(name), folder_ / one_path(set, name)});
      }
    });
    clip.part = add_part(source, clip.name, place_of("source"), false);
    read_times(section, clip);
    if (section.find("transition")) {
      if (clip.fade == 0) section.fail_at("transition", "a transition needs 'fade', the seconds that it takes");
      const std::string name = one_path(section, "transition");
      clip.transition = add_part({folder_ / name}, name, place_of("transition"), true);
    }
    section.find("keys");
    const auto tune = [table = table_, node = &section.node(), file = file_](const std::vector<Parameter>& parameters) {
      return tuned({*node, file}, parameters);
    };
    plan_.cues.push_back({std::move(clip), section.place(), tune});
  }

  std::shared_ptr<const toml::table> table_;
  std::string file_;
  Path folder_;
  ShowPlan plan_;
  std::map<std::pair<std::string, bool>, std::size_t> parts_;
};

}  // namespace

ShowPlan read_show(Section& top, Scene scene, const std::shared_ptr<const toml::table>& table,
                   const std::string& file) {
  return ShowReader(table, file).read(top, std::move(scene));
}

void read_keyframes(Section& section, const std::string& key, Parameter& parameter) {
  if (!section.find(key)) return;
  if (parameter.kind == Parameter::Kind::event) section.fail_at(key, "an event takes no keyframes");
  if (section.items(key).empty() || section.items(key).size() > limits::kKeyframes) {
    section.fail_at(key, fmt::format("a parameter takes from 1 to {} keyframes", limits::kKeyframes));
  }
  section.each(key, [&](Section& keyframe) {
    const std::optional<double> at = keyframe.number("at");
    if (!at || keyframe.items("value").empty()) keyframe.fail("a keyframe needs 'at' and 'value'");
    if (!parameter.keys.empty() && *at <= parameter.keys.back().at) {
      keyframe.fail("each keyframe must come later than the one before");
    }
    parameter.keys.push_back({*at, value_for(parameter, keyframe, "value"),
                              keyframe.word<Keyframe::Curve>("curve", kCurveWords).value_or(Keyframe::Curve::linear)});
  });
  parameter.value = parameter.keys.front().value;
}

}  // namespace fragplay::sources
