#include "sources/project_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "compiler/lexer.h"
#include "media/stock.h"
#include "media/texture.h"

namespace fragplay::sources {
namespace {

using compiler::Lexer;
using compiler::Token;

// This stands only for a file that is missing, or whose content tells nothing.
MediaKind kind_by_extension(const std::string& path) {
  const std::string extension = extension_of(path) + ".";
  const auto among = [&](std::string_view list) { return extension.size() > 1 && list.find(extension) != list.npos; };
  if (among(".mp3.ogg.oga.wav.flac.m4a.aac.opus.aif.aiff.wma.")) return MediaKind::music;
  if (among(".mp4.webm.ogv.mov.mkv.avi.m4v.mpg.mpeg.ts.mts.m2ts.flv.wmv.")) return MediaKind::video;
  return among(".bin.") ? MediaKind::volume : MediaKind::image;
}

}  // namespace

std::vector<Directive> directives_of(std::string_view glsl) {
  std::vector<Directive> directives;
  Lexer lexer(glsl);
  for (Token token = lexer.next(); !token.is_end(); token = lexer.next()) {
    if (!token.starts_line || token != "#") continue;
    const Token name = lexer.next_on_line();
    const bool has_path = name == "include" || name.text.starts_with("iChannel");
    if (!has_path && !compiler::is_one_of(name.text, {"iUniform", "iKeyboard", "define"})) continue;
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
  if (const auto found = by_real_path_.find(system::follow_links(path)); found != by_real_path_.end())
    return found->second;
  return add(path, decode_text(read_linked_file(path, on_read_), path), path, depth);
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
  by_real_path_[system::follow_links(path)] = index;
  folders_[index] = folder_of(path);
  // The preprocessor refuses deeper includes, if it comes to them at all.
  if (depth > limits::kIncludeDepth || !project_.files[index].text.contains("include")) return index;

  std::set<std::string> tried;
  for (const Directive& directive : directives_of(project_.files[index].text)) {
    const std::string spelled(directive.name == "include" ? compiler::quoted_text(directive.rest) : "");
    if (spelled.empty() || !tried.insert(spelled).second) continue;
    const Path included = path.parent_path() / local_path(spelled, path);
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

bool is_on_a_channel(const Scene& scene, int media) {
  const auto has_it = [&](const Channel& channel) {
    return channel.kind == InputKind::media && channel.index == media;
  };
  return std::ranges::any_of(scene.passes,
                             [&](const Pass& pass) { return std::ranges::any_of(pass.channels, has_it); });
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
  const bool is_guess = !kind && !stock;
  if (!kind) kind = stock ? stock->kind : kind_by_extension(path);
  return {.kind = *kind,
          .paths = kind == MediaKind::cubemap ? media::cube_face_paths(path) : std::vector{path},
          .red_only = stock && stock->kind == kind && media::media_of(*stock).red_only,
          .kind_is_guess = is_guess};
}

Media read_media_file(const std::string& path, const FileObserver& on_read) {
  Media media = media_for_file(path);
  for (const std::string& file : media.paths) media.files.push_back(read_linked_file(file, on_read));
  media.state = MediaState::file;
  return media;
}

Channel media_channel(Scene& scene, Media media) {
  const bool picture = media.kind == MediaKind::image || media::is_video(media.kind) || media.kind_is_guess;
  return {InputKind::media, add_media(scene, std::move(media)), {Filter::linear, Wrap::repeat}, picture};
}

void feed_channel(Scene& scene, Channel& channel, Media media) {
  if (!channel.name.empty()) {
    channel.kind = InputKind::media;
    channel.index = add_media(scene, std::move(media));
    return;
  }
  const Channel free = std::exchange(channel, media_channel(scene, std::move(media)));
  if (free != Channel{}) channel.sampler = free.sampler;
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

int add_buffer(Scene& scene, Buffer buffer) {
  if (scene.buffers.size() == limits::kPasses) {
    throw Error("", fmt::format("is past the limit of {} buffers", limits::kPasses), "merge some of the buffers");
  }
  scene.buffers.push_back(std::move(buffer));
  return static_cast<int>(scene.buffers.size() - 1);
}

void add_pass(Project& project, Pass pass, std::size_t file) {
  check_pass_count(project.scene.passes.size() + 1);
  project.scene.passes.push_back(std::move(pass));
  project.pass_files.push_back(file);
}

}  // namespace fragplay::sources
