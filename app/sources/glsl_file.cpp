#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "compiler/lexer.h"
#include "sources/parameters.h"
#include "sources/project_builder.h"
#include "sources/readers.h"

namespace fragplay::sources {
namespace {

constexpr std::string_view kShowBuffer =
    "// Shows a buffer.\n"
    "void mainImage(out vec4 color, vec2 at) { color = texelFetch(iChannel0, ivec2(at), 0); }\n";

constexpr std::string_view kTrackReleases =
    "// For isKeyReleased(). Red: the key is down. Green: it was down a frame ago, and now is not.\n"
    "void mainImage(out vec4 state, vec2 at) {\n"
    "  float down = texelFetch(iChannel0, ivec2(at), 0).r;\n"
    "  state = vec4(down, texelFetch(iChannel1, ivec2(at), 0).r * (1. - down), 0, 1);\n"
    "}\n";

// "// Title: Waves" and "// Author: ..." among the comments that the file starts with.
Credits read_credits(std::string_view text) {
  Credits credits;
  const std::string head = compiler::with_unix_newlines(text.substr(0, 4096));
  for (std::size_t at = 0; at < head.size();) {
    const std::size_t end = head.find('\n', at);
    if (end == std::string::npos) break;
    const std::string_view line = trimmed(std::string_view(head).substr(at, end - at));
    at = end + 1;
    if (!line.empty() && !line.starts_with("//")) break;
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string key = lower_case(trimmed(line.substr(2, colon - 2)));
    std::string* value = key == "title"         ? &credits.title
                         : key == "author"      ? &credits.author
                         : key == "description" ? &credits.description
                                                : nullptr;
    if (value && value->empty()) *value = trimmed(line.substr(colon + 1));
  }
  return credits;
}

// What the #iChannel lines of one pass say of one channel.
struct ChannelLines {
  std::string target;
  std::size_t file = 0;  // that names the target
  std::string place;
  std::map<std::string, std::string> settings;  // "wrapmode" to "repeat"
};

Sampler sampler_of(ChannelLines& lines) {
  const std::string& shrinking = lines.settings["minfilter"];
  const std::string& growing = lines.settings["magfilter"];
  const std::string& wrap = lines.settings["wrapmode"];
  Sampler sampler{Filter::linear, wrap == "clamp" ? Wrap::clamp : wrap == "mirror" ? Wrap::mirror : Wrap::repeat};
  if (shrinking.find("mipmap") != std::string::npos) sampler.filter = Filter::mipmap;
  if (growing == "nearest" || (growing.empty() && shrinking == "nearest")) sampler.filter = Filter::nearest;
  return sampler;
}

class GlslReader {
 public:
  explicit GlslReader(const FileObserver& on_read) : on_read_(on_read), loader_(project_, on_read) {}

  Project read(std::string text, const std::string& name, const Path& path) {
    project_.scene.credits = read_credits(text);
    std::size_t file = loader_.add(name, std::move(text), path);
    folder_ = loader_.folder(file);
    Pass image = wire(file, path);
    if (buffers_.contains(file)) {  // It is read back, which an Image pass cannot be.
      add_buffer_pass(std::move(image), file);
      image = {.channels = {{InputKind::buffer, buffers_[file], {Filter::nearest, Wrap::clamp}}}};
      file = loader_.add("show_buffer.glsl", std::string(kShowBuffer), {});
    }
    image.name = "Image";
    add_pass(project_, std::move(image), file);
    return std::move(project_);
  }

 private:
  Pass wire(std::size_t file, const Path& path) {
    check_pass_count(wired_.size() + 1);
    wired_.insert(file);
    std::map<int, ChannelLines> channels;
    bool keyboard = false;
    for (const std::size_t part : loader_.with_includes(file)) {
      for (const Directive& directive : directives_of(project_.files[part].text)) {
        const std::string place = fmt::format("{}:{}", project_.files[part].name, directive.line);
        try {
          if (directive.name == "iKeyboard") keyboard = true;
          if (directive.name == "iUniform") add_parameter(project_.scene, read_parameter(directive.rest));
          if (directive.name.starts_with("iChannel")) read_channel_line(directive, part, place, channels);
        } catch (const Error& error) {
          throw error.in_file(place);
        }
      }
    }

    Pass pass;
    const std::map<int, std::size_t> variants = wire_by_names(pass, file, path, keyboard);
    for (auto& [number, lines] : channels) {
      if (lines.target.empty()) continue;
      Channel channel = connect(lines, file);
      channel.sampler = sampler_of(lines);
      channel_of(pass, number) = channel;
    }
    for (const auto& [number, variant] : variants) add_buffer_pass(pass, variant);
    return pass;
  }

  static void read_channel_line(const Directive& directive, std::size_t file, const std::string& place,
                                std::map<int, ChannelLines>& channels) {
    const std::string_view digits = std::string_view(directive.name).substr(std::string_view("iChannel").size());
    int number = kMaxChannels;
    if (std::from_chars(digits.begin(), digits.end(), number).ptr != digits.end() || number >= kMaxChannels) {
      throw Error("", fmt::format("there is no #{}", directive.name),
                  fmt::format("use #iChannel0 to #iChannel{}", kMaxChannels - 1));
    }
    const std::string_view rest = trimmed(directive.rest);
    const std::size_t quote = std::min(rest.find_first_of("\"'"), rest.size());
    const std::string value(compiler::quoted_text(rest.substr(quote)));
    if (value.empty()) {
      throw Error("", "this line needs a value in quotes", "write it as: #iChannel0 \"file://noise.png\"");
    }

    ChannelLines& lines = channels[number];
    if (quote == 0) {
      lines = {value, file, place, std::move(lines.settings)};
      return;
    }
    static const std::map<std::string, std::set<std::string>> kSettings{
        {"::minfilter",
         {"nearest", "linear", "nearestmipmapnearest", "nearestmipmaplinear", "linearmipmapnearest",
          "linearmipmaplinear"}},
        {"::magfilter", {"nearest", "linear"}},
        {"::wrapmode", {"repeat", "clamp", "mirror"}},
        {"::type", {"texture2d", "cubemap"}}};
    const auto setting = kSettings.find(lower_case(trimmed(rest.substr(0, quote))));
    if (setting == kSettings.end()) {
      throw Error("", "there is no such setting", "use ::MinFilter, ::MagFilter, ::WrapMode or ::Type");
    }
    if (!setting->second.contains(lower_case(value))) {
      throw Error("", fmt::format("\"{}\" is not a value of this setting", value),
                  fmt::format("use one of: {}", fmt::join(setting->second, ", ")));
    }
    lines.settings[setting->first.substr(2)] = lower_case(value);
  }

  // The inputs that a shader asks for by using their names. Returns the files of the passes that draw them, by channel.
  std::map<int, std::size_t> wire_by_names(Pass& pass, std::size_t file, const Path& path, bool keyboard) {
    std::map<int, std::size_t> variants;
    const std::set<std::string> names = loader_.names_in(file);
    if (keyboard) channel_of(pass, kKeyboardChannel) = {InputKind::keyboard};
    if (keyboard && names.contains("isKeyReleased")) channel_of(pass, kKeyReleaseChannel) = key_releases();
    if (!names.contains("main") || !names.contains("uniform")) return variants;
    if (names.contains("backbuffer")) {
      channel_of(pass, kBackbufferChannel) = {InputKind::buffer, buffer_of(file), {Filter::nearest, Wrap::clamp}};
    }
    for (const auto& [uniform, number] : sampler_channels()) {
      if (!names.contains(uniform) || !uniform.starts_with("u_")) continue;
      if (uniform.starts_with("u_tex")) {
        const std::string picture = path.empty() ? "" : picture_for(uniform, file, number == 0 ? path : Path());
        if (picture.empty()) continue;
        channel_of(pass, number) = media_channel(project_.scene, media_for_file(from_main_folder(picture)));
        continue;
      }
      const std::string macro =
          (uniform.starts_with("u_buffer") ? "BUFFER_" : "DOUBLE_BUFFER_") + uniform.substr(uniform.size() - 1);
      if (!names.contains(macro)) continue;
      // glslViewer draws such a buffer with the same code, and this macro defined.
      const std::size_t variant =
          loader_.add(uniform + ".glsl", fmt::format("#define {}\n#include \"shader\"\n", macro), {});
      project_.files[variant].includes["shader"] = file;
      channel_of(pass, number) = {InputKind::buffer, buffer_of(variant)};
      variants[number] = variant;
    }
    return variants;
  }

  // The file in a comment after the declaration, as glslCanvas has it, or a picture named as the uniform or the shader.
  [[nodiscard]] std::string picture_for(const std::string& uniform, std::size_t file, Path shader) const {
    std::vector<Path> candidates;
    const std::string_view text = project_.files[file].text;
    if (const std::size_t at = text.find(uniform + ";"); at != std::string_view::npos) {
      const std::string_view rest = trimmed(text.substr(at, text.find('\n', at) - at).substr(uniform.size() + 1));
      if (rest.starts_with("//")) candidates.push_back(loader_.folder(file) / trimmed(rest.substr(2)));
    }
    for (const char* extension : {".png", ".jpg", ".jpeg"}) {
      candidates.push_back(loader_.folder(file) / (uniform + extension));
      if (!shader.empty()) candidates.push_back(shader.replace_extension(extension));
    }
    const auto found = std::ranges::find_if(candidates, is_file);
    return found == candidates.end() ? "" : found->native();
  }

  Channel key_releases() {
    if (!key_releases_) {
      const int buffer = static_cast<int>(project_.scene.buffers.size());
      project_.scene.buffers.push_back({"key releases", Size{256, 1}});
      key_releases_ = {InputKind::buffer, buffer, {Filter::nearest, Wrap::clamp}};
      add_pass(project_, {PassKind::buffer, "key releases", buffer, {{InputKind::keyboard}, *key_releases_}},
               loader_.add("key_releases.glsl", std::string(kTrackReleases), {}));
    }
    return *key_releases_;
  }

  Channel connect(ChannelLines& lines, std::size_t pass_file) {
    std::string target = lines.target;
    if (target.starts_with("file://")) target.erase(0, std::string_view("file://").size());
    if (target == "self") return {InputKind::buffer, buffer_of(pass_file)};
    if (target.find("://") != std::string::npos) return media_channel(project_.scene, media_for_file(target));

    std::ranges::replace(target, '\\', '/');
    const Path folder = loader_.folder(lines.file);
    // file:///./x and file:///x are how people write relative paths, too.
    if (target.starts_with("/./") || target.starts_with("/../") ||
        (!is_file(target) && is_file(folder.native() + target))) {
      target.erase(0, target.starts_with('/') ? 1 : 0);
    }
    const Path path = folder / target;
    if (lines.settings["type"] == "cubemap") return media_channel(project_.scene, cubemap(path));
    const std::string extension = extension_of(path);
    if (extension != ".glsl" && extension != ".frag" && extension != ".fs") {
      return media_channel(project_.scene, media_for_file(from_main_folder(path)));
    }

    if (!is_file(path)) {
      if (on_read_) on_read_(path);
      throw Error(lines.place, fmt::format("cannot find the shader \"{}\"", lines.target),
                  "give its path, relative to this file");
    }
    const std::size_t file = loader_.load(path);
    if (!wired_.contains(file)) add_buffer_pass(wire(file, path), file);  // so a pass runs after those that it reads
    return {InputKind::buffer, buffer_of(file)};
  }

  [[nodiscard]] Media cubemap(const std::string& pattern) const {
    constexpr std::array<std::array<std::string_view, 6>, 4> kFaceNames{{
        {"px", "nx", "py", "ny", "pz", "nz"},
        {"posx", "negx", "posy", "negy", "posz", "negz"},
        {"e", "w", "u", "d", "n", "s"},
        {"east", "west", "up", "down", "north", "south"},
    }};
    const std::size_t gap = pattern.rfind("{}");
    if (gap == std::string::npos) return media_for_file(from_main_folder(pattern), MediaKind::cubemap);
    const auto path_of = [&](std::string_view face) { return std::string(pattern).replace(gap, 2, face); };
    const auto* faces = std::ranges::max_element(kFaceNames, {}, [&](const auto& names) {
      return std::ranges::count_if(names, [&](std::string_view face) { return is_file(path_of(face)); });
    });
    Media media{.kind = MediaKind::cubemap};
    for (const std::string_view face : *faces) media.paths.push_back(from_main_folder(path_of(face)));
    return media;
  }

  // Media paths go into bundles, which should not tell where the project lay.
  [[nodiscard]] std::string from_main_folder(const Path& path) const {
    const std::string prefix = (folder_ / "").native();
    return path.native().substr(path.native().starts_with(prefix) ? prefix.size() : 0);
  }

  int buffer_of(std::size_t file) {
    std::vector<Buffer>& buffers = project_.scene.buffers;
    const auto [entry, is_new] = buffers_.try_emplace(file, buffers.size());
    if (is_new) buffers.push_back({Path(project_.files[file].name).stem()});
    return entry->second;
  }

  void add_buffer_pass(Pass pass, std::size_t file) {
    pass.kind = PassKind::buffer;
    pass.buffer = buffer_of(file);
    pass.name = project_.scene.buffers[pass.buffer].name;
    add_pass(project_, std::move(pass), file);
  }

  const FileObserver& on_read_;
  Project project_;
  GlslLoader loader_;
  Path folder_;
  std::set<std::size_t> wired_;
  std::map<std::size_t, int> buffers_;  // by the file that writes each
  std::optional<Channel> key_releases_;
};

}  // namespace

Project read_glsl(std::string text, const std::string& name, const Path& path, const FileObserver& on_read) {
  return GlslReader(on_read).read(std::move(text), name, path);
}

}  // namespace fragplay::sources
