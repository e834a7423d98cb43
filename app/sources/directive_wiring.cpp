#include "sources/directive_wiring.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "compiler/lexer.h"
#include "sources/dialects/plain.h"
#include "sources/parameters.h"

namespace fragplay::sources {
namespace {

using ChannelLines = DirectiveWiring::ChannelLines;

constexpr std::string_view kShowBuffer =
    "// Shows a buffer.\n"
    "void mainImage(out vec4 color, vec2 at) { color = texelFetch(iChannel0, ivec2(at), 0); }\n";

constexpr std::string_view kTrackReleases =
    "// For isKeyReleased(). Red: the key is down. Green: it was down a frame ago, and now is not.\n"
    "void mainImage(out vec4 state, vec2 at) {\n"
    "  float down = texelFetch(iChannel0, ivec2(at), 0).r;\n"
    "  state = vec4(down, texelFetch(iChannel1, ivec2(at), 0).r * (1. - down), 0, 1);\n"
    "}\n";

Sampler sampler_of(ChannelLines& lines) {
  const std::string& shrinking = lines.settings["minfilter"];
  const std::string& growing = lines.settings["magfilter"];
  const std::string& wrap = lines.settings["wrapmode"];
  Sampler sampler{Filter::linear, wrap == "clamp" ? Wrap::clamp : wrap == "mirror" ? Wrap::mirror : Wrap::repeat};
  if (shrinking.contains("mipmap")) sampler.filter = Filter::mipmap;
  if (growing == "nearest" || (growing.empty() && shrinking == "nearest")) sampler.filter = Filter::nearest;
  return sampler;
}

int channel_number(const Directive& directive) {
  const std::string_view digits = std::string_view(directive.name).substr(std::string_view("iChannel").size());
  int number = kMaxChannels;
  if (std::from_chars(digits.begin(), digits.end(), number).ptr != digits.end() || number >= kMaxChannels) {
    throw Error("", fmt::format("there is no #{}", directive.name),
                fmt::format("use #iChannel0 to #iChannel{}", kMaxChannels - 1));
  }
  return number;
}

void read_channel_line(const Directive& directive, std::size_t file, const std::string& place, ChannelLines& lines) {
  const std::string_view rest = trimmed(directive.rest);
  const std::size_t quote = std::min(rest.find_first_of("\"'"), rest.size());
  const std::string value(compiler::quoted_text(rest.substr(quote)));
  if (value.empty()) {
    throw Error("", "this line needs a value in quotes", "write it as: #iChannel0 \"file://noise.png\"");
  }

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

bool names_own_output(const std::string& target) { return target == "self" || target == "file://self"; }

}  // namespace

DirectiveWiring::DirectiveWiring(Project& project, GlslLoader& loader, Path folder, FileObserver on_read,
                                 PassHook after_wiring)
    : project_(project),
      loader_(loader),
      folder_(std::move(folder)),
      on_read_(std::move(on_read)),
      after_wiring_(std::move(after_wiring)) {}

void DirectiveWiring::declare(const Pass& pass, std::size_t file) {
  pass_files_.insert(file);
  if (pass.kind == PassKind::buffer) declared_buffers_.emplace(file, pass.buffer);
}

void DirectiveWiring::add(Pass pass, std::size_t file) {
  wire(pass, file);
  add_pass(project_, std::move(pass), file);
}

// An Image pass cannot be read back, so one that a line names becomes a buffer, which another pass shows.
void DirectiveWiring::finish() {
  std::vector<Pass>& passes = project_.scene.passes;
  const auto index = std::ranges::find(passes, PassKind::image, &Pass::kind) - passes.begin();
  if (index == std::ssize(passes)) return;  // a show's music
  const std::size_t file = project_.pass_files.at(index);
  if (!added_buffers_.contains(file)) return;
  Pass image = std::move(passes[index]);
  passes.erase(passes.begin() + index);
  project_.pass_files.erase(project_.pass_files.begin() + index);
  Pass show{PassKind::image, image.name, 0, {{InputKind::buffer, buffer_of(file), {Filter::nearest, Wrap::clamp}}}};
  add_buffer_pass(std::move(image), file);
  add_pass(project_, std::move(show), loader_.add("show_buffer.glsl", std::string(kShowBuffer), {}));
}

void DirectiveWiring::wire(Pass& pass, std::size_t file) {
  std::vector<std::size_t> parts = loader_.with_includes(file);
  for (const std::size_t common : project_.common) {
    const std::vector<std::size_t> more = loader_.with_includes(common);
    parts.insert(parts.begin(), more.begin(), more.end());
  }
  std::map<int, ChannelLines> channels;
  bool keyboard = false;
  for (const std::size_t part : parts) {
    for (const Directive& directive : directives_of(project_.files[part].text)) {
      const std::string place = fmt::format("{}:{}", project_.files[part].name, directive.line);
      try {
        if (directive.name == "iKeyboard") keyboard = true;
        if (directive.name == "iUniform") add_parameter(project_.scene, read_parameter(directive.rest));
        if (!directive.name.starts_with("iChannel")) continue;
        const int number = channel_number(directive);
        if (!is_bound(pass, number)) read_channel_line(directive, part, place, channels[number]);
      } catch (const Error& error) {
        throw error.in_file(place);
      }
    }
  }

  for (auto& [number, lines] : channels) {
    Channel channel{.flip = true};  // With settings alone, it waits for a picture from --set.
    if (!lines.target.empty()) channel = names_own_output(lines.target) ? own_output(pass, file) : connect(lines);
    channel.sampler = sampler_of(lines);
    channel_of(pass, number) = channel;
  }
  if (keyboard) wire_keyboard(pass, file);
  if (after_wiring_) after_wiring_(*this, pass, file);
}

void DirectiveWiring::wire_keyboard(Pass& pass, std::size_t file) {
  if (!is_bound(pass, kKeyboardChannel)) channel_of(pass, kKeyboardChannel) = {InputKind::keyboard};
  if (!is_bound(pass, kKeyReleaseChannel) && loader_.names_in(file).contains("isKeyReleased")) {
    channel_of(pass, kKeyReleaseChannel) = key_releases();
  }
}

Channel DirectiveWiring::key_releases() {
  if (!key_releases_) {
    const int buffer = add_buffer(project_.scene, {"key releases", Size{256, 1}});
    key_releases_ = {InputKind::buffer, buffer, {Filter::nearest, Wrap::clamp}};
    add_pass(project_, {PassKind::buffer, "key releases", buffer, {{InputKind::keyboard}, *key_releases_}},
             loader_.add("key_releases.glsl", std::string(kTrackReleases), {}));
  }
  return *key_releases_;
}

Channel DirectiveWiring::own_output(const Pass& pass, std::size_t file) {
  switch (pass.kind) {
    case PassKind::buffer: return {InputKind::buffer, pass.buffer};
    case PassKind::cubemap: return {InputKind::cube_buffer};
    case PassKind::image: return {InputKind::buffer, buffer_of(file)};
    case PassKind::sound: break;
  }
  return {};
}

Channel DirectiveWiring::connect(ChannelLines& lines) {
  std::string target = lines.target;
  if (target.starts_with("file://")) target.erase(0, std::string_view("file://").size());
  if (target.contains("://")) return media_channel(project_.scene, media_for_file(target));

  target = local_path(target, lines.place);
  const Path folder = loader_.folder(lines.file);
  // file:///./x and file:///x are how people write relative paths, too.
  if (target.starts_with("/./") || target.starts_with("/../") ||
      (!is_file(target) && is_file(folder.string() + target))) {
    target.erase(0, target.starts_with('/') ? 1 : 0);
  }
  const Path path = folder / target;
  if (lines.settings["type"] == "cubemap") return media_channel(project_.scene, cubemap(path));
  const std::string extension = extension_of(path);
  if (extension != ".glsl" && extension != ".frag" && extension != ".fs") {
    return media_channel(project_.scene, media_for_file(media_path(path)));
  }

  if (!is_file(path)) {
    if (on_read_) on_read_(path);
    throw Error(lines.place, fmt::format("cannot find the shader \"{}\"", lines.target),
                "give its path, relative to this file");
  }
  const std::size_t file = loader_.load(path);
  if (declared_buffers_.contains(file)) return {InputKind::buffer, declared_buffers_[file]};
  if (pass_files_.insert(file).second) {
    check_pass_count(pass_files_.size());
    Pass pass;
    wire(pass, file);  // first, so that a pass runs after those that it reads
    add_buffer_pass(std::move(pass), file);
  }
  return {InputKind::buffer, buffer_of(file)};
}

Media DirectiveWiring::cubemap(const std::string& pattern) const {
  constexpr std::array<std::array<std::string_view, 6>, 4> kFaceNames{{
      {"px", "nx", "py", "ny", "pz", "nz"},
      {"posx", "negx", "posy", "negy", "posz", "negz"},
      {"e", "w", "u", "d", "n", "s"},
      {"east", "west", "up", "down", "north", "south"},
  }};
  const std::size_t gap = pattern.rfind("{}");
  if (gap == std::string::npos) return media_for_file(media_path(pattern), MediaKind::cubemap);
  const auto path_of = [&](std::string_view face) { return std::string(pattern).replace(gap, 2, face); };
  const auto* faces = std::ranges::max_element(kFaceNames, {}, [&](const auto& names) {
    return std::ranges::count_if(names, [&](std::string_view face) { return is_file(path_of(face)); });
  });
  Media media{.kind = MediaKind::cubemap};
  for (const std::string_view face : *faces) media.paths.push_back(media_path(path_of(face)));
  return media;
}

std::string DirectiveWiring::media_path(const Path& path) const {
  const std::string prefix = (folder_ / "").string();
  return path.string().substr(path.string().starts_with(prefix) ? prefix.size() : 0);
}

int DirectiveWiring::buffer_of(std::size_t file) {
  const auto [entry, is_new] = added_buffers_.try_emplace(file);
  if (is_new) entry->second = add_buffer(project_.scene, {Path(project_.files[file].name).stem()});
  return entry->second;
}

void DirectiveWiring::add_buffer_pass(Pass pass, std::size_t file) {
  pass.kind = PassKind::buffer;
  pass.buffer = buffer_of(file);
  pass.name = project_.scene.buffers[pass.buffer].name;
  add_pass(project_, std::move(pass), file);
}

}  // namespace fragplay::sources
