#include "sources/import.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/lexer.h"
#include "media/music.h"
#include "media/stock.h"
#include "sources/dialects/dialect.h"
#include "sources/parameters.h"
#include "sources/project_builder.h"
#include "sources/project_words.h"
#include "sources/readers.h"
#include "sources/toml_text.h"

namespace fragplay::sources {
namespace {

// Hands out names that differ even where case is ignored.
class UniqueNames {
 public:
  std::string take(const std::string& stem, const std::string& extension = "") {
    std::string name = stem + extension;
    int& last_number = last_numbers_.try_emplace(lower_case(name), 1).first->second;
    while (!taken_.insert(lower_case(name)).second) name = fmt::format("{}_{}{}", stem, ++last_number, extension);
    return name;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> last_numbers_;
};

bool leaves_folder(std::string path) {
  std::ranges::replace(path, '\\', '/');
  return system::is_absolute(path) || ("/" + path).contains("/../");
}

bool moves_to_project_file(const Directive& directive) {
  return directive.name == "iUniform" || directive.name.starts_with("iChannel");
}

// What takes the place of a part of a directive's line.
struct LineEdit {
  std::size_t start, length;
  std::string text;
};

// Points an include at the new file, or comments out a directive that fragplay.toml takes over. Code from JSON could
// include nothing, so it must not reach outside once it lies in a folder.
std::optional<LineEdit> edit_for(const Directive& directive, std::string_view line, const SourceFile& file,
                                 const std::vector<std::string>& names) {
  if (moves_to_project_file(directive)) {
    const std::size_t name = line.find(directive.name);
    if (name == line.npos || line.rfind('#', name) == line.npos) return std::nullopt;
    // Only in this directive can a comment start that goes on below.
    if (directive.name == "iUniform" && line.find("/*", name) != line.npos) return LineEdit{name, 0, "pragma "};
    return LineEdit{line.rfind('#', name), 0, "// Now in fragplay.toml: "};
  }
  if (directive.name != "include") return std::nullopt;
  const std::string path(compiler::quoted_text(directive.rest));
  const std::size_t start = line.find(path, line.find_first_of("\"'<"));
  if (start == line.npos) return std::nullopt;
  if (file.includes.contains(path)) return LineEdit{start, path.size(), names[file.includes.at(path)]};
  if (leaves_folder(path)) return LineEdit{start, path.size(), safe_file_name(path)};
  return std::nullopt;
}

// The file's text, as it must be among the files of these `names`.
std::string relocated(const SourceFile& file, const std::vector<std::string>& names) {
  const std::string text = compiler::with_unix_newlines(file.text);
  std::string result;
  std::size_t copied = 0, line_start = 0;
  std::uint32_t number = 1;
  for (const Directive& directive : directives_of(text)) {
    for (; number < directive.line; ++number) line_start = text.find('\n', line_start) + 1;
    const auto line = std::string_view(text).substr(line_start, text.find('\n', line_start) - line_start);
    if (const std::optional<LineEdit> edit = edit_for(directive, line, file, names)) {
      result.append(text, copied, line_start + edit->start - copied).append(edit->text);
      copied = line_start + edit->start + edit->length;
    }
  }
  result.append(text, copied);

  for (const Directive& directive : directives_of(result)) {
    const bool leaves =
        directive.name == "include" && leaves_folder(std::string(compiler::quoted_text(directive.rest)));
    if (leaves || moves_to_project_file(directive)) {
      throw Error(
          fmt::format("{}:{}", file.name, directive.line),
          leaves ? "this #include would lead out of the new folder" : "this line cannot be moved to fragplay.toml",
          "write it on one line");
    }
  }
  return result;
}

class FolderWriter {
 public:
  explicit FolderWriter(const Scene& scene) : scene_(scene) {
    UniqueNames names;
    for (const Buffer& buffer : scene.buffers) {
      buffer_names_.push_back(names.take(buffer.name.empty() ? "buffer" : as_utf8(buffer.name)));
    }
    for (const Media& media : scene.media) media_paths_.push_back(add_media_files(media));
  }

  FolderFiles write(const Project& project) {
    std::vector<std::string> names(project.files.size());
    const auto name_file = [&](std::size_t file, const std::string& stem) {
      if (names[file].empty()) names[file] = file_names_.take(stem, ".glsl");
      return toml_string(names[file]);
    };
    std::vector<std::string> common;
    common.reserve(project.common.size());
    for (const std::size_t file : project.common) common.push_back(name_file(file, "common"));
    for (std::size_t i = 0; i < scene_.passes.size(); ++i) {
      code_.push_back(name_file(project.pass_files[i], stem_of(i)));
      const compiler::Language* const own = project.files[project.pass_files[i]].language;
      if (own) dialects_[i] = toml_string(own->name);
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      name_file(i, safe_file_name(Path(project.files[i].name).stem()));
    }
    for (std::size_t i = 0; i < names.size(); ++i) add_file(names[i], bytes_of(relocated(project.files[i], names)));

    toml_ = toml_credits(scene_.credits);
    if (project.language && project.language != &kShadertoy.language)
      set("dialect", toml_string(project.language->name));
    if (project.unfed != Unfed::black) set("unfed", toml_word(kUnfedWords, project.unfed));
    if (!common.empty()) set("common", toml_list(common));
    std::vector<std::string> uniforms;
    uniforms.reserve(project.uniforms.size());
    for (const auto& [name, value] : project.uniforms)
      uniforms.push_back(fmt::format("{{ name = {}, value = {} }}", toml_string(name), toml_string(value)));
    if (!uniforms.empty()) set("uniform", toml_lines(uniforms));
    return finish();
  }

  FolderFiles write(const Demo& demo) {
    for (std::size_t i = 0; i < demo.modules.size(); ++i) {
      const std::string name = file_names_.take(stem_of(i), ".spv");
      add_file(name, bytes_of(demo.modules[i]));
      code_.push_back(toml_string(name));
    }
    toml_ = toml_credits(scene_.credits);
    return finish();
  }

 private:
  void add_file(const std::string& path, ByteView bytes) { files_[path].assign(bytes.begin(), bytes.end()); }
  void set(std::string_view key, const std::string& value) { toml_ += toml_line(key, value); }

  [[nodiscard]] std::string stem_of(std::size_t pass) const {
    return lower_case(safe_file_name(scene_.passes[pass].name));
  }

  std::vector<std::string> add_media_files(const Media& media) {
    std::vector<std::string> paths;
    for (std::size_t i = 0; i < media.paths.size(); ++i) {
      const Path name = safe_file_name(media::base_name(media.paths[i]));
      const std::string path = file_names_.take("media/" + name.stem(), name.extension());
      if (media.state == MediaState::file) add_file(path, media.files.at(i));
      paths.push_back(toml_string(path));
    }
    return paths;
  }

  void write_soundtrack() {
    std::vector<std::string> paths;
    for (int index = 0; index < std::ssize(scene_.media); ++index) {
      if (media::is_heard(scene_.media[index]) && !is_on_a_channel(scene_, index))
        paths.push_back(media_paths_[index].front());
    }
    if (!paths.empty()) set("music", toml_list(paths));
  }

  FolderFiles finish() {
    write_soundtrack();
    toml_ += toml_window(scene_.window);
    for (const Parameter& parameter : scene_.parameters) write_parameter(parameter);
    for (std::size_t i = 0; i < scene_.buffers.size(); ++i) {
      toml_ += "\n[[buffer]]\n";
      set("name", toml_string(buffer_names_[i]));
      const Buffer& buffer = scene_.buffers[i];
      if (buffer.size) set("size", toml_size(*buffer.size));
      if (!buffer.width.empty()) set("width", toml_string(buffer.width));
      if (!buffer.height.empty()) set("height", toml_string(buffer.height));
      if (buffer.holds_bytes) set("bytes", "true");
    }
    for (std::size_t i = 0; i < scene_.passes.size(); ++i) write_pass(i);
    check_toml_limits(toml_, "");  // or the folder could not be opened
    add_file(kProjectFile, bytes_of(toml_));
    return std::move(files_);
  }

  void write_parameter(const Parameter& parameter) {
    toml_ += "\n[[parameter]]\n";
    set("name", toml_string(parameter.name));
    set("type", toml_string(parameter_type_name(parameter)));
    set("value", toml_numbers(parameter.value, parameter.components));
    if (parameter.minimum != parameter.maximum) {
      set("min", toml_numbers(parameter.minimum, parameter.components));
      set("max", toml_numbers(parameter.maximum, parameter.components));
    }
    if (parameter.step != 0) set("step", toml_numbers({parameter.step}, 1));
    if (parameter.sweep != 0) set("sweep", toml_numbers({parameter.sweep}, 1));
    if (!parameter.keys.empty()) set("keys", toml_keyframes(parameter));
    if (!parameter.label.empty()) set("label", toml_string(parameter.label));
    std::vector<std::string> choices;
    choices.reserve(parameter.choices.size());
    for (const auto& [label, value] : parameter.choices)
      choices.push_back(fmt::format("{{ label = {}, value = {} }}", toml_string(label), value));
    if (!choices.empty()) set("choices", toml_lines(choices));
  }

  void write_pass(std::size_t index) {
    const Pass& pass = scene_.passes[index];
    toml_ += "\n[[pass]]\n";
    set("name", toml_string(pass.name));
    set("type", toml_word(kPassWords, pass.kind));
    if (pass.kind == PassKind::buffer) set("buffer", toml_string(buffer_names_[pass.buffer]));
    set("code", code_[index]);
    if (dialects_.contains(index)) set("dialect", dialects_[index]);
    for (std::size_t i = 0; i < pass.channels.size(); ++i) {
      const Channel& channel = pass.channels[i];
      if (!is_taken(pass, static_cast<int>(i))) continue;
      set(fmt::format("channel{}", i),
          fmt::format("{{ {}{}, filter = {}, wrap = {} }}", reading_of(channel), input_of(channel),
                      toml_word(kFilterWords, channel.sampler.filter), toml_word(kWrapWords, channel.sampler.wrap)));
    }
  }

  [[nodiscard]] static std::string reading_of(const Channel& channel) {
    std::string text = channel.name.empty() ? "" : fmt::format("name = {}, ", toml_string(channel.name));
    if (channel.signal != Signal::analyser)
      text += fmt::format("signal = {}, ", toml_word(kSignalWords, channel.signal));
    return channel.srgb ? text + "srgb = true, " : text;
  }

  [[nodiscard]] std::string input_of(const Channel& channel) const {
    // A show wires a transition's pictures by their names.
    if (channel.kind == InputKind::none || channel.kind >= InputKind::outgoing)
      return fmt::format("type = \"none\", flip = {}", channel.flip);
    if (channel.kind == InputKind::buffer) return "buffer = " + toml_string(buffer_names_[channel.index]);
    if (channel.kind == InputKind::keyboard) return "type = \"keyboard\"";
    if (channel.kind == InputKind::cube_buffer) return "type = \"cube-buffer\"";
    const Media& media = scene_.media[channel.index];
    std::string text = "type = " + toml_word(kInputWords, media.kind);
    if (!media.paths.empty()) {
      text += ", file = " + toml_list(media_paths_[channel.index]);
      if (media.state == MediaState::stand_in) text += ", if_missing = \"stand-in\"";
      if (media.state == MediaState::blank) text += ", if_missing = \"blank\"";
      if (media.red_only || media_for_file(media.paths[0]).red_only) {
        text += fmt::format(", red_only = {}", media.red_only);
      }
    }
    return text + fmt::format(", flip = {}", channel.flip);
  }

  const Scene& scene_;
  UniqueNames file_names_;
  std::vector<std::string> buffer_names_;
  std::vector<std::vector<std::string>> media_paths_;  // quoted
  std::vector<std::string> code_;                      // each pass's file, quoted
  std::map<std::size_t, std::string> dialects_;        // of the passes that have their own, quoted
  std::string toml_;
  FolderFiles files_;
};

}  // namespace

FolderFiles project_folder_files(const Content& content) {
  FolderWriter writer(scene_of(content));
  const auto* project = std::get_if<Project>(&content);
  return project ? writer.write(*project) : writer.write(std::get<Demo>(content));
}

std::string safe_file_name(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  std::string name;
  for (const char c : text.substr(text.size() - std::min(text.size(), kLongest))) {
    const bool alphanumeric = (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    if (alphanumeric || (!name.empty() && (c == '.' || c == '-'))) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  name.erase(name.find_last_not_of("_.") + 1);
  // Windows takes these for devices, whatever their extension.
  std::string stem = lower_case(name.substr(0, name.find('.')));
  if (stem.size() == 4 && stem[3] >= '0' && stem[3] <= '9') stem[3] = '#';
  if (compiler::is_one_of(stem, {"aux", "con", "nul", "prn", "com#", "lpt#"})) name.insert(stem.size(), "_");
  return name.empty() ? "unnamed" : name;
}

}  // namespace fragplay::sources
