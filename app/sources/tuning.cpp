#include "sources/tuning.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "media/stock.h"
#include "media/texture.h"
#include "sources/project_builder.h"
#include "sources/readers.h"
#include "sources/source_edits.h"
#include "sources/toml_text.h"

namespace fragplay::sources {
namespace {

bool is_sound(const Scene& scene, const Channel& channel) {
  return channel.kind == InputKind::media && media::is_audio(scene.media[channel.index].kind);
}

bool is_picture(const Scene& scene, const Channel& channel) {
  if (channel.kind != InputKind::media) return false;
  const MediaKind kind = scene.media[channel.index].kind;
  return kind == MediaKind::image || media::is_video(kind);
}

void connect(Scene& scene, Channel& channel, const Wire& wire) {
  Channel fresh{.sampler = {Filter::linear, Wrap::repeat}};
  if (wire.kind == Wire::Kind::buffer) {
    const auto buffer = std::ranges::find(scene.buffers, wire.input, &Buffer::name);
    if (buffer == scene.buffers.end()) return;
    fresh.kind = InputKind::buffer;
    fresh.index = static_cast<int>(buffer - scene.buffers.begin());
  } else {
    fresh = media_channel(scene,
                          wire.kind == Wire::Kind::file ? read_media_file(wire.input, {}) : media_for_file(wire.input));
  }
  if (channel.kind != InputKind::none) fresh.sampler = channel.sampler;
  fresh.name = channel.name;
  // How the code wants a kind of input holds for the next of that kind.
  if (is_picture(scene, channel) && is_picture(scene, fresh))
    std::tie(fresh.flip, fresh.srgb) = std::pair(channel.flip, channel.srgb);
  if (is_sound(scene, fresh)) fresh.signal = channel.signal;
  const Channel before = std::exchange(channel, fresh);
  // What it had is neither looked for nor heard any more.
  if (before.kind == InputKind::media && !is_on_a_channel(scene, before.index)) {
    scene.media[before.index] = {.state = MediaState::blank};
  }
}

// Files with changes that are not yet written.
class Drafts {
 public:
  // False if `edit` finds no place in the file.
  bool change(const std::string& path, const std::function<bool(std::string&)>& edit) {
    if (!is_file(path)) return false;
    const auto [entry, is_new] = files_.try_emplace(path);
    if (is_new) entry->second.text = entry->second.original = text_of(read_file(path));
    return edit(entry->second.text);
  }

  void write() const { write_each(&File::text); }
  void undo() const { write_each(&File::original); }

 private:
  struct File {
    std::string original, text;
  };

  void write_each(std::string File::* version) const {
    for (const auto& [path, file] : files_) {
      const ByteView wanted = bytes_of(file.*version);
      if (file.text != file.original && !std::ranges::equal(read_file(path), wanted)) write_file(path, wanted);
    }
  }

  std::map<std::string, File> files_;
};

// As a file in `folder` names it. One from elsewhere keeps its whole path, which holds if the folder moves.
std::string path_from(const Path& folder, const std::string& path) {
  if (!lies_within(path, folder)) return path;
  return Path(std::filesystem::relative(Path(path).for_library(), folder.for_library()));
}

std::string toml_input(const Wire& wire, const Scene& scene, const Channel& channel, const Path& folder) {
  const bool is_buffer = wire.kind == Wire::Kind::buffer;
  std::string keys =
      fmt::format("{} = {}", is_buffer ? "buffer" : "file",
                  toml_string(wire.kind == Wire::Kind::file ? path_from(folder, wire.input) : wire.input));
  const auto [filter, wrap] = channel.sampler;
  if (filter != Filter::linear) keys += ", filter = " + toml_word(kFilterWords, filter);
  if (wrap != (is_buffer ? Wrap::clamp : Wrap::repeat)) keys += ", wrap = " + toml_word(kWrapWords, wrap);
  if (is_picture(scene, channel) && !channel.flip) keys += ", flip = false";
  if (channel.srgb) keys += ", srgb = true";
  if (channel.signal != Signal::analyser) keys += ", signal = " + toml_word(kSignalWords, channel.signal);
  if (!channel.name.empty()) keys += ", name = " + toml_string(channel.name);
  return "{ " + keys + " }";
}

class TuningWriter {
 public:
  TuningWriter(const std::string& path, Project tuned)
      : toml_(extension_of(path) == ".toml" ? Path(path) : Path(path) / kProjectFile), project_(std::move(tuned)) {}

  [[nodiscard]] bool place_value(const Parameter& parameter) {
    if (drafts.change(toml_, [&](std::string& text) { return set_toml_value(text, parameter); })) return true;
    return std::ranges::any_of(project_.files, [&](const SourceFile& file) {
      return drafts.change(file.name, [&](std::string& text) { return set_glsl_value(text, parameter); });
    });
  }

  [[nodiscard]] bool place_wire(const Wire& wire) {
    const auto pass = std::ranges::find(project_.scene.passes, wire.pass, &Pass::name);
    if (pass == project_.scene.passes.end()) return true;
    const std::string& code = file_of(*pass);
    const std::string input = toml_input(wire, project_.scene, channel_of(*pass, wire.channel), folder_of(toml_));
    const auto in_toml = [&](std::string& text) {
      return set_toml_channel(text, path_from(folder_of(toml_), code), wire.channel, input);
    };
    return drafts.change(toml_, in_toml) || drafts.change(code, [&](std::string& text) {
      return set_glsl_channel(text, wire.channel, directive_target(wire, code));
    });
  }

  Drafts drafts;

 private:
  [[nodiscard]] const std::string& file_of(const Pass& pass) const {
    return project_.files[project_.pass_files[&pass - project_.scene.passes.data()]].name;
  }

  [[nodiscard]] std::string directive_target(const Wire& wire, const std::string& code) const {
    if (wire.kind == Wire::Kind::stock) return wire.input;
    if (wire.kind == Wire::Kind::file) return path_from(folder_of(code), wire.input);
    for (const Pass& pass : project_.scene.passes) {
      if (pass.kind != PassKind::buffer || project_.scene.buffers[pass.buffer].name != wire.input) continue;
      return file_of(pass) == code ? "self" : path_from(folder_of(code), system::follow_links(file_of(pass)));
    }
    return {};
  }

  Path toml_;
  Project project_;
};

// What a channel reads, whatever the order of the scene's lists.
std::string input_of(const Scene& scene, const Wire& wire) {
  const auto pass = std::ranges::find(scene.passes, wire.pass, &Pass::name);
  if (pass == scene.passes.end() || !is_bound(*pass, wire.channel)) return {};
  const Channel& channel = pass->channels[wire.channel];
  if (channel.kind == InputKind::buffer) return scene.buffers[channel.index].name;
  if (channel.kind != InputKind::media || scene.media[channel.index].paths.empty()) return {};
  return std::string(media::base_name(scene.media[channel.index].paths.front()));
}

bool agree(const Scene& saved, const Scene& tuned, const Tuning& tuning) {
  return std::ranges::equal(saved.parameters, tuned.parameters, {}, &Parameter::value, &Parameter::value) &&
         std::ranges::all_of(tuning.wires,
                             [&](const Wire& wire) { return input_of(saved, wire) == input_of(tuned, wire); });
}

}  // namespace

void apply_tuning(Scene& scene, const Tuning& tuning) {
  for (Parameter& parameter : scene.parameters) {
    if (const auto tuned = tuning.values.find(parameter.name); tuned != tuning.values.end())
      parameter.value = tuned->second;
  }
  for (const Wire& wire : tuning.wires) {
    const auto pass = std::ranges::find(scene.passes, wire.pass, &Pass::name);
    if (pass != scene.passes.end()) connect(scene, channel_of(*pass, wire.channel), wire);
  }
}

// The edits go by the look of the text, so the readers have the last word on them.
bool save_tuning(const std::string& path, const LoadOptions& options, const Tuning& tuning) {
  const auto read = [&](const Tuning& applied) {
    LoadOptions plain{.search = {.media_folders = options.search.media_folders, .missing = Missing::blank},
                      .dialect = options.dialect,
                      .adjust = [&](Content& content) { apply_tuning(scene_of(content), applied); }};
    return Playlist::open(path).entries().front().read(plain);
  };
  const Content tuned = read(tuning);
  const auto* const project = std::get_if<Project>(&tuned);
  if (!project || extension_of(path) == ".json" || extension_of(path) == ".klproj") return false;

  TuningWriter writer(path, *project);
  for (const Parameter& parameter : project->scene.parameters) {
    if (tuning.values.contains(parameter.name) && !writer.place_value(parameter)) return false;
  }
  if (!std::ranges::all_of(tuning.wires, [&](const Wire& wire) { return writer.place_wire(wire); })) return false;

  bool is_written = false;
  try {
    writer.drafts.write();
    is_written = true;
    if (agree(scene_of(read({})), project->scene, tuning)) return true;
  } catch (const Error&) {
    writer.drafts.undo();
    if (!is_written) throw;
  }
  writer.drafts.undo();
  return false;
}

}  // namespace fragplay::sources
