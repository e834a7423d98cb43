#include <fmt/format.h>

#include <algorithm>

#include "compiler/lexer.h"
#include "sources/directive_wiring.h"
#include "sources/readers.h"

namespace fragplay::sources {
namespace {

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

class GlslReader {
 public:
  GlslReader(const Path& path, const FileObserver& on_read)
      : path_(path),
        on_read_(on_read),
        loader_(project_, on_read),
        wiring_(project_, loader_, path.empty() ? Path() : folder_of(path), on_read,
                [this](Pass& pass, std::size_t file) { wire_by_names(pass, file); }) {}

  Project read(std::string text, const std::string& name) {
    project_.unfed = Unfed::missing;
    project_.scene.credits = read_credits(text);
    const std::size_t file = loader_.add(name, std::move(text), path_);
    const Pass image{PassKind::image, "Image"};
    wiring_.declare(image, file);
    wiring_.add(image, file);
    if (last_pass_has_sound())
      add_pass(project_, {PassKind::sound, "Sound", 0, project_.scene.passes.back().channels}, file);
    wiring_.finish();
    return std::move(project_);
  }

 private:
  [[nodiscard]] bool last_pass_has_sound() const {
    constexpr std::string_view kEntryPoint = "mainSound";
    const auto mentions_it = [&](const SourceFile& file) { return file.text.contains(kEntryPoint); };
    return std::ranges::any_of(project_.files, mentions_it) &&
           compiler::has_function(project_, project_.pass_files.size() - 1, kEntryPoint);
  }

  // The inputs that a shader with its own main() asks for by using their names.
  void wire_by_names(Pass& pass, std::size_t file) {
    const std::set<std::string> names = loader_.names_in(file);
    if (!names.contains("main") || !names.contains("uniform")) return;
    if (names.contains("backbuffer") && !is_bound(pass, kBackbufferChannel)) {
      channel_of(pass, kBackbufferChannel) = {
          InputKind::buffer, wiring_.buffer_of(file), {Filter::nearest, Wrap::clamp}};
    }
    std::map<int, std::size_t> variants;  // the files of the passes that draw its buffers, by channel
    for (const auto& [uniform, number] : sampler_channels()) {
      if (!names.contains(uniform) || !uniform.starts_with("u_") || is_bound(pass, number)) continue;
      if (uniform.starts_with("u_tex")) {
        if (const Path picture = picture_for(uniform, file); !picture.empty()) {
          feed_channel(project_.scene, channel_of(pass, number), media_for_file(wiring_.media_path(picture)));
        }
        continue;
      }
      const std::string macro =
          (uniform.starts_with("u_buffer") ? "BUFFER_" : "DOUBLE_BUFFER_") + uniform.substr(uniform.size() - 1);
      if (!names.contains(macro)) continue;
      // glslViewer draws such a buffer with the same code, and this macro defined.
      const std::size_t variant =
          loader_.add(uniform + ".glsl", fmt::format("#define {}\n#include \"shader\"\n", macro), {});
      project_.files[variant].includes["shader"] = file;
      channel_of(pass, number) = {InputKind::buffer, wiring_.buffer_of(variant)};
      variants[number] = variant;
    }
    for (const auto& [number, variant] : variants) wiring_.add_buffer_pass(pass, variant);
  }

  // The file in a comment after the declaration, as glslCanvas has it, or a picture named as the uniform or the shader.
  [[nodiscard]] Path picture_for(const std::string& uniform, std::size_t file) const {
    const Path folder = loader_.folder(file);
    if (folder.empty()) return {};
    std::vector<Path> candidates;
    const std::string_view text = project_.files[file].text;
    if (const std::size_t at = text.find(uniform + ";"); at != std::string_view::npos) {
      const std::string_view rest = trimmed(text.substr(at, text.find('\n', at) - at).substr(uniform.size() + 1));
      const std::string comment(rest.starts_with("//") ? trimmed(rest.substr(2)) : "");
      if (!comment.empty() && !system::is_network_path(comment)) candidates.push_back(folder / comment);
    }
    for (const char* extension : {".png", ".jpg", ".jpeg"}) {
      candidates.push_back(folder / (uniform + extension));
      if (uniform == "u_tex0") candidates.push_back(Path(project_.files[file].name).with_extension(extension));
    }
    for (const Path& candidate : candidates) {
      if (is_file(candidate)) return candidate;
      if (on_read_) on_read_(candidate);  // It may yet appear.
    }
    return {};
  }

  const Path& path_;
  const FileObserver& on_read_;
  Project project_;
  GlslLoader loader_;
  DirectiveWiring wiring_;
};

}  // namespace

Project read_glsl(std::string text, const std::string& name, const Path& path, const FileObserver& on_read) {
  return GlslReader(path, on_read).read(std::move(text), name);
}

}  // namespace fragplay::sources
