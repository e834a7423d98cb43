#include "sources/playlist.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "bundle/bundle.h"
#include "sources/dialects/kodelife.h"
#include "sources/project_builder.h"
#include "sources/readers.h"
#include "sources/settings.h"
#include "sources/show_builder.h"
#include "sources/unfed_samplers.h"
#include "yariv/yariv.h"

namespace fragplay::sources {
namespace {

using Entry = Playlist::Entry;

Notify notifier(const LoadOptions& options) {
  return options.notify ? options.notify : [](const std::string&) {};
}

std::string title_of(const Path& file) { return as_utf8(file.stem()); }

// Where an entry's media are.
struct Origin {
  std::string name;  // for messages
  Path folder;
  bool follow_any_path = true;
};

media::Search search_from(const Origin& origin, const LoadOptions& options) {
  media::Search search = options.search;
  search.source_folder = origin.folder;
  search.follow_any_path = origin.follow_any_path;
  search.on_look = [&](const std::string& path) {
    if (options.on_read) options.on_read(path);
    if (options.on_media) options.on_media(path);
  };
  return search;
}

// An entry that reads with `read`, then does what every kind of source needs.
Entry make_entry(const std::string& title, const Path& path, const Origin& origin,
                 const std::function<Content(const LoadOptions&)>& read) {
  const auto read_whole = [=](const LoadOptions& options) {
    try {
      Content content = read(options);
      Scene& scene = scene_of(content);
      if (scene.credits.title.empty()) scene.credits.title = title;
      // A show passes these on to its scenes.
      if (!std::holds_alternative<ShowPlan>(content)) apply_settings(content, options.settings, options.on_read);
      if (options.adjust) options.adjust(content);
      media::resolve(scene, search_from(origin, options), notifier(options));
      feed_music_inputs(scene);
      return content;
    } catch (const Error& error) {
      throw error.in_file(origin.name);
    }
  };
  const auto describe = [title, read] {
    const Credits credits = scene_of(read({.notify = [](const std::string&) {}})).credits;
    return Listing{credits.title.empty() ? title : credits.title, credits.author,
                   id_in_address(credits.url).value_or("")};
  };
  return {title, path, read_whole, describe};
}

Entry project_entry(const Path& folder, const Path& file) {
  return make_entry(folder_name(folder), folder, {file, folder},
                    [=](const LoadOptions& options) { return read_project_folder(file, options); });
}

std::optional<Entry> folder_as_demo(const Path& folder) {
  if (is_file(folder / kProjectFile)) return project_entry(folder, folder / kProjectFile);
  const std::optional<Path> root = find_launcher_root(folder);
  if (!root) return std::nullopt;
  return make_entry(folder_name(folder), folder, {folder, *root},
                    [root](const LoadOptions& options) { return read_launcher_folder(*root, options.on_read); });
}

// A file is one entry of a folder however many demos it holds, since the folder is listed without reading it.
Entry file_in_folder(const Path& path) {
  const auto read = [path](const LoadOptions& options) {
    const Playlist file = Playlist::open(path, options.on_read);
    if (file.size() > 1) {
      notifier(options)(fmt::format("{}: using the first of its {} demos; name the file itself for the others",
                                    path.string(), file.size()));
    }
    return file.entries().front().read(options);
  };
  return {title_of(path), path, read, [path] { return Playlist::open(path).entries().front().describe(); }};
}

std::vector<Entry> folder_entries(const Path& folder) {
  if (std::optional<Entry> demo = folder_as_demo(folder)) return {std::move(*demo)};
  std::vector<Entry> entries;
  std::error_code failure;
  for (std::filesystem::directory_iterator item(folder.for_library(), failure), end; item != end;
       item.increment(failure)) {
    std::error_code unknown;
    if (Path(item->path()).filename().starts_with('.')) continue;
    if (item->is_directory(unknown)) {
      if (std::optional<Entry> demo = folder_as_demo(item->path())) entries.push_back(std::move(*demo));
    } else if (has_source_extension(Path(item->path())) && item->is_regular_file(unknown)) {
      entries.push_back(file_in_folder(item->path()));
    }
  }
  if (failure) throw Error(folder, "cannot be read: " + failure.message(), "check the path and its permissions");
  if (entries.empty()) {
    throw Error(folder, "holds no shaders",
                "name a folder of .glsl, .frag or .json files, or one with a fragplay.toml");
  }
  std::ranges::sort(entries, {}, &Entry::path);
  return entries;
}

// So that a packed show takes settings, and is validated, as any other.
ShowPlan plan_of(Demo demo) {
  const std::shared_ptr<const Show> show = std::exchange(demo.show, nullptr);
  const auto part_from = [](const std::string& name, const std::function<Demo()>& load) {
    const auto read = [load](const LoadOptions& options) {
      Demo part = load();
      for (const Media& input : part.scene.media) {  // One with no name may only be waiting for the show's music.
        if (!input.paths.empty()) media::report_substitute(input, notifier(options));
      }
      return part;
    };
    return ShowPlan::Part{.name = name, .read = make_entry(name, {}, {name}, read).read};
  };
  ShowPlan plan{.scene = {demo.scene.credits, demo.scene.window}, .shuffle = show->shuffle};
  if (demo.scene.passes.empty()) {
    plan.scene.media = std::move(demo.scene.media);
  } else {
    plan.music = part_from("music", [demo] { return demo; });
  }
  std::vector<std::string> names(show->part_count, "transition");
  std::vector<bool> is_scene(show->part_count);
  for (const Clip& clip : show->clips) {
    names[clip.part] = clip.name;
    is_scene[clip.part] = true;
    plan.cues.push_back({.clip = clip, .tune = [own = clip.parameters](const std::vector<Parameter>&) { return own; }});
  }
  for (std::size_t part = 0; part < show->part_count; ++part) {
    plan.parts.push_back(part_from(names[part], [show, part] { return show->load_part(part); }));
    plan.parts.back().is_transition = !is_scene[part];
  }
  return plan;
}

std::vector<Entry> bundle_entries(Bytes bytes, const Path& path, const Origin& origin) {
  const auto reader = std::make_shared<const bundle::Reader>(std::move(bytes), origin.name);
  std::vector<Entry> entries;
  for (const bundle::Entry& listed : reader->entries()) {
    const auto read = [reader, path, index = entries.size()](const LoadOptions& options) -> Content {
      if (options.on_media && !path.empty()) options.on_media(path);
      Demo demo = reader->demo(index);
      media::report_substitutes(demo.scene, notifier(options), options.search.live);
      if (demo.show) return plan_of(demo);
      return demo;
    };
    entries.push_back(make_entry(listed.title.empty() ? title_of(path) : listed.title, path, origin, read));
    entries.back().describe = [listing = Listing{entries.back().title, listed.author}] { return listing; };
  }
  return entries;
}

bool is_spirv(ByteView bytes) {
  return text_of(bytes).starts_with("\x03\x02\x23\x07") || text_of(bytes).starts_with("\x07\x23\x02\x03");
}

std::vector<Entry> text_entries(std::string text, const std::string& title, const Path& path, Origin origin) {
  drop_markdown_fence(text);
  const std::string_view start = trimmed(text);
  if (start.empty()) throw Error(origin.name, "is empty", "put a shader in it");
  if (start.starts_with('<')) {
    throw Error(origin.name, "is a saved web page, not a shader",
                "copy the shader's code into a .glsl file, or export it from Shadertoy as JSON");
  }
  if (const std::optional<std::string> id = id_in_address(start)) {
    throw Error(
        origin.name, fmt::format("is the address of the shader {}, and fragplay downloads no shaders", *id),
        fmt::format("Open it in a browser, and copy its code into a .glsl file or paste it into the viewer. If it "
                    "has several passes, save its JSON as {}.json. Once the viewer has opened a folder that holds "
                    "that, the address leads there.",
                    *id));
  }
  if (start.starts_with("http") && start.find_first_of(" \n") == std::string_view::npos) {
    throw Error(origin.name, "is a web address, and fragplay downloads no shaders",
                "copy the shader's code, or export it from Shadertoy as JSON");
  }
  if (start.substr(0, 64).contains('\0')) {
    throw Error(origin.name, "is not a shader, a Shadertoy JSON file, a bundle or a module",
                "name one of those, or a project folder");
  }
  if (!start.starts_with('{') && !start.starts_with('[') && extension_of(path) != ".json") {
    const auto glsl = std::make_shared<const std::string>(std::move(text));
    return {make_entry(title, path, origin, [glsl, path, name = origin.name](const LoadOptions& options) {
      return read_glsl(*glsl, name, path, options.on_read, options.dialect);
    })};
  }
  origin.follow_any_path = false;
  std::vector<Entry> entries;
  for (JsonShader& shader : read_shadertoy_json(std::move(text), origin.name)) {
    if (shader.listing.title.empty()) shader.listing.title = title;
    entries.push_back(make_entry(shader.listing.title, path, origin,
                                 [read = std::move(shader.read)](const LoadOptions&) { return read(); }));
    entries.back().describe = [listing = std::move(shader.listing)] { return listing; };
  }
  return entries;
}

// `path` is empty for bytes that came from no file.
std::vector<Entry> file_entries(Bytes bytes, const std::string& name, const Path& path) {
  const Origin origin{name, path.empty() ? Path() : folder_of(path)};
  const std::string title = path.empty() ? name : title_of(path);
  const std::string extension = extension_of(path);
  try {
    if (bundle::is_bundle(bytes) || extension == ".fplay") return bundle_entries(std::move(bytes), path, origin);
    if (is_spirv(bytes) || extension == ".spv" || extension == ".yariv") {
      Demo demo;  // In steps: if a nested initialiser throws, GCC destroys its earlier members twice.
      demo.scene.passes.push_back({PassKind::image, "Image"});
      demo.modules.push_back(decode_module(bytes, path));
      return {make_entry(title, path, origin, [demo = std::move(demo)](const LoadOptions&) { return demo; })};
    }
    if (std::optional<std::string> xml = unpack_kodelife_project(bytes)) {
      const auto read = [xml = std::make_shared<const std::string>(std::move(*xml)), name](const LoadOptions& options) {
        return read_kodelife_project(*xml, name, options.on_read);
      };
      return {make_entry(title, path, origin, read)};
    }
    return text_entries(decode_text(bytes, name), title, path, origin);
  } catch (const Error& error) {
    throw error.in_file(name);
  }
}

// `code` has an element for each pass.
void drop_sound(Scene& scene, auto& code) {
  for (auto i = std::ssize(code); i-- > 0;) {
    if (scene.passes[i].kind != PassKind::sound) continue;
    scene.passes.erase(scene.passes.begin() + i);
    code.erase(code.begin() + i);
  }
}

std::shared_ptr<const Project> source_of(const Demo& demo, Project project) {
  if (demo.modules.size() < project.pass_files.size()) drop_sound(project.scene, project.pass_files);
  for (Media& media : project.scene.media) media.files = {};
  return std::make_shared<const Project>(std::move(project));
}

}  // namespace

bool has_source_extension(const std::string& path) {
  static const std::set<std::string> kExtensions{".glsl",   ".frag", ".fs",    ".fsh", ".shader",
                                                 ".klproj", ".json", ".fplay", ".spv", ".yariv"};
  return kExtensions.contains(extension_of(path));
}

Scene& scene_of(Content& content) {
  return std::visit([](auto& held) -> Scene& { return held.scene; }, content);
}

const Scene& scene_of(const Content& content) {
  return std::visit([](const auto& held) -> const Scene& { return held.scene; }, content);
}

Spirv decode_module(ByteView bytes, const Path& path) {
  try {
    return !is_spirv(bytes) && extension_of(path) == ".yariv" ? yariv::decode(bytes) : yariv::spirv_from_bytes(bytes);
  } catch (const Error& error) {
    throw error.in_file(path);
  }
}

Playlist Playlist::open(const std::string& path, const FileObserver& on_read) {
  if (is_folder(path)) return Playlist(folder_entries(path));
  if (extension_of(path) == ".toml") return Playlist({project_entry(folder_of(path), path)});
  return Playlist(file_entries(read_source_file(path, on_read), path, path));
}

Playlist Playlist::from_bytes(Bytes bytes, const std::string& name) {
  return Playlist(file_entries(std::move(bytes), name, {}));
}

Playlist Playlist::in_turn(const std::vector<Entry>& scenes, const Clip& model) {
  ShowPlan plan;
  for (const Entry& entry : scenes) {
    Clip& clip = plan.cues.emplace_back(model).clip;
    clip.name = entry.path.empty() ? entry.title : entry.path;
    clip.part = plan.parts.size();
    plan.parts.push_back({.name = clip.name, .read = entry.read});
  }
  return Playlist({make_entry("", {}, {}, [plan](const LoadOptions&) { return plan; })});
}

Demo compile_project(const Project& project, const LoadOptions& options) {
  std::vector<std::pair<std::size_t, UnfedSampler>> unfed;
  const auto note_unfed = [&](std::size_t pass, const UnfedSampler& sampler) { unfed.emplace_back(pass, sampler); };
  Demo demo = compiler::compile(project, {options.goal, options.sound, options.notify, note_unfed});
  const Missing missing = project.unfed == Unfed::stand_in ? Missing::stand_in : options.search.missing;
  for (const auto& [pass, sampler] : unfed) substitute_unfed(demo.scene, pass, sampler, missing, notifier(options));
  return demo;
}

Demo make_demo(Content content, const LoadOptions& options) {
  if (auto* project = std::get_if<Project>(&content)) {
    Demo demo = compile_project(*project, options);
    if (options.keeps_source) demo.source = source_of(demo, std::move(*project));
    return demo;
  }
  if (const auto* plan = std::get_if<ShowPlan>(&content)) return build_show(*plan, options);
  Demo demo = std::get<Demo>(std::move(content));
  if (options.sound == compiler::Sound::skip) drop_sound(demo.scene, demo.modules);
  compiler::validate(demo);
  return demo;
}

Demo Playlist::load(std::size_t index, const LoadOptions& options) const {
  const Entry& entry = entries_.at(index);
  Content content = entry.read(options);
  try {
    return make_demo(std::move(content), options);
  } catch (const Error& error) {
    throw error.in_file(entry.path.empty() ? entry.title : entry.path);
  }
}

}  // namespace fragplay::sources
