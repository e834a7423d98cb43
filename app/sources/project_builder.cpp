#include "sources/project_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/limits.h"
#include "compiler/lexer.h"
#include "media/stock.h"

namespace fragplay::sources {
namespace {

using compiler::Lexer;
using compiler::Token;

struct ParameterType {
  std::string_view name;
  Parameter::Kind kind;
  int components;
};

constexpr std::array kParameterTypes = std::to_array<ParameterType>({
    {"float", Parameter::Kind::real, 1},
    {"vec2", Parameter::Kind::real, 2},
    {"vec3", Parameter::Kind::real, 3},
    {"vec4", Parameter::Kind::real, 4},
    {"int", Parameter::Kind::integer, 1},
    {"ivec2", Parameter::Kind::integer, 2},
    {"ivec3", Parameter::Kind::integer, 3},
    {"ivec4", Parameter::Kind::integer, 4},
    {"color3", Parameter::Kind::colour, 3},
    {"color4", Parameter::Kind::colour, 4},
});

MediaKind kind_by_extension(const std::string& path) {
  const std::string extension = extension_of(path) + ".";
  const auto among = [&](std::string_view list) { return extension.size() > 1 && list.find(extension) != list.npos; };
  if (among(".mp3.ogg.oga.wav.flac.m4a.aac.opus.")) return MediaKind::music;
  if (among(".mp4.webm.ogv.mov.mkv.avi.m4v.")) return MediaKind::video;
  return among(".bin.") ? MediaKind::volume : MediaKind::image;
}

Path real_path(const Path& path) {
  std::error_code unknown;
  const Path real = canonical(path, unknown);
  return unknown ? path : real;
}

}  // namespace

std::vector<Directive> directives_of(std::string_view glsl) {
  std::vector<Directive> directives;
  Lexer lexer(glsl);
  for (Token token = lexer.next(); !token.is_end(); token = lexer.next()) {
    if (!token.starts_line || token != "#") continue;
    const Token name = lexer.next_on_line();
    const bool has_path = name == "include" || name.text.starts_with("iChannel");
    std::string rest(has_path ? lexer.rest_of_line() : "");
    for (token = lexer.next_on_line(); !token.is_end(); token = lexer.next_on_line()) {
      rest += token.spaced ? " " : "";
      rest += token.text;
    }
    directives.push_back({std::string(name.text), std::move(rest), name.line});
  }
  return directives;
}

std::size_t GlslLoader::load(const Path& path, int depth) {
  if (const auto found = by_real_path_.find(real_path(path)); found != by_real_path_.end()) return found->second;
  return add(path, decode_text(read_source_file(path, on_read_), path), path, depth);
}

std::size_t GlslLoader::add(std::string name, std::string text, const Path& path) {
  return add(std::move(name), std::move(text), path, 0);
}

std::size_t GlslLoader::add(std::string name, std::string text, const Path& path, int depth) {
  if (text.size() > limits::kSourceBytes) {
    throw Error(name, fmt::format("is past the limit of {} MiB of GLSL", limits::kSourceBytes / limits::kMiB),
                "move large data into a texture");
  }
  const std::size_t index = project_.files.size();
  project_.files.push_back({.name = std::move(name), .text = std::move(text)});
  if (path.empty()) return index;
  by_real_path_[real_path(path)] = index;
  folders_[index] = folder_of(path);
  // The preprocessor refuses deeper includes, if it comes to them at all.
  if (depth > limits::kIncludeDepth || project_.files[index].text.find("include") == std::string::npos) return index;

  for (const Directive& directive : directives_of(project_.files[index].text)) {
    const std::string spelled(directive.name == "include" ? compiler::quoted_text(directive.rest) : "");
    if (spelled.empty()) continue;
    std::string relative = spelled;
    std::ranges::replace(relative, '\\', '/');
    const Path included = path.parent_path() / relative;
    if (is_file(included)) {
      const std::size_t target = load(included, depth + 1);
      project_.files[index].includes[spelled] = target;
    } else if (on_read_) {
      on_read_(included);
    }
  }
  return index;
}

Path GlslLoader::folder(std::size_t file) const { return folders_.contains(file) ? folders_.at(file) : Path(); }

std::vector<std::size_t> GlslLoader::with_includes(std::size_t file) const {
  std::vector<std::size_t> files{file};
  std::set<std::size_t> seen{file};
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const auto& [spelled, included] : project_.files[files[i]].includes) {
      if (seen.insert(included).second) files.push_back(included);
    }
  }
  return files;
}

std::set<std::string> GlslLoader::names_in(std::size_t file) const {
  std::set<std::string> names;
  for (const std::size_t part : with_includes(file)) {
    Lexer lexer(project_.files[part].text);
    for (Token token = lexer.next(); !token.is_end(); token = lexer.next()) {
      if (token.is_name()) names.insert(std::string(token.text));
    }
  }
  return names;
}

int add_media(Scene& scene, Media media) {
  const auto index = std::ranges::find(scene.media, media) - scene.media.begin();
  if (index == std::ssize(scene.media)) scene.media.push_back(std::move(media));
  return static_cast<int>(index);
}

void drop_unused_media(Scene& scene) {
  std::vector<Media> used;
  std::map<int, int> new_indices;
  for (Pass& pass : scene.passes) {
    for (Channel& channel : pass.channels) {
      if (channel.kind != InputKind::media) continue;
      const auto [entry, is_new] = new_indices.try_emplace(channel.index, used.size());
      if (is_new) used.push_back(std::move(scene.media[channel.index]));
      channel.index = entry->second;
    }
  }
  scene.media = std::move(used);
}

Media media_for_file(const std::string& path, std::optional<MediaKind> kind) {
  const media::Stock* stock = media::find_stock_file(path);
  if (!kind) kind = stock ? stock->kind : kind_by_extension(path);
  return {.kind = *kind,
          .paths = kind == MediaKind::cubemap ? media::cube_face_paths(path) : std::vector{path},
          .red_only = stock && stock->kind == kind && media::media_of(*stock).red_only};
}

Channel media_channel(Scene& scene, Media media) {
  const bool picture =
      media.kind == MediaKind::image || media.kind == MediaKind::video || media.kind == MediaKind::webcam;
  return {InputKind::media, add_media(scene, std::move(media)), {Filter::linear, Wrap::repeat}, picture};
}

Channel& channel_of(Pass& pass, int number) {
  if (number >= std::ssize(pass.channels)) pass.channels.resize(number + 1);
  return pass.channels[number];
}

void check_pass_count(std::size_t count) {
  if (count > limits::kPasses) {
    throw Error("", fmt::format("is past the limit of {} passes", limits::kPasses), "merge some of the passes");
  }
}

void add_pass(Project& project, Pass pass, std::size_t file) {
  check_pass_count(project.scene.passes.size() + 1);
  project.scene.passes.push_back(std::move(pass));
  project.pass_files.push_back(file);
}

bool set_parameter_type(Parameter& parameter, std::string_view type) {
  const auto* found = std::ranges::find(kParameterTypes, type, &ParameterType::name);
  if (found == kParameterTypes.end()) return false;
  parameter.kind = found->kind;
  parameter.components = found->components;
  return true;
}

std::string parameter_type_name(const Parameter& parameter) {
  std::string_view name;
  for (const ParameterType& type : kParameterTypes) {
    if (type.components == parameter.components && (name.empty() || type.kind == parameter.kind)) name = type.name;
  }
  return std::string(name);
}

std::optional<Vec4> parse_components(std::string_view text, int components) {
  text = trimmed(text);
  if (text.ends_with(')') && text.find('(') != text.npos)
    text = text.substr(0, text.size() - 1).substr(text.find('(') + 1);
  Vec4 value{};
  int count = 0;
  for (std::size_t at = 0; at <= text.size(); ++count) {
    const std::size_t end = std::min(text.find(',', at), text.size());
    std::string_view number = trimmed(text.substr(at, end - at));
    at = end + 1;
    if (number.starts_with('+')) number.remove_prefix(1);
    if (number.ends_with('f')) number.remove_suffix(1);
    if (count == components) return std::nullopt;
    const auto [stop, error] = std::from_chars(number.begin(), number.end(), value[count]);
    if (error != std::errc() || stop != number.end() || !std::isfinite(value[count])) return std::nullopt;
  }
  if (count == 1) std::fill_n(value.begin(), components, value[0]);
  return count == 1 || count == components ? std::optional(value) : std::nullopt;
}

void add_parameter(Scene& scene, Parameter parameter) {
  Lexer lexer(parameter.name);
  if (const Token name = lexer.next(); !name.is_name() || name != parameter.name) {
    throw Error("", fmt::format("'{}' cannot be the name of a parameter", parameter.name),
                "use letters, digits and underscores");
  }
  if (std::ranges::count(scene.parameters, parameter.name, &Parameter::name) > 0) return;
  if (scene.parameters.size() == kMaxParameters) {
    throw Error("", fmt::format("is past the limit of {} parameters", kMaxParameters), "make some of them constants");
  }
  scene.parameters.push_back(std::move(parameter));
}

}  // namespace fragplay::sources
