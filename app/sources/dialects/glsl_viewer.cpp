#include <fmt/format.h>

#include <ranges>

#include "sources/dialects/plain.h"

namespace fragplay::sources {
namespace {

// The file in a comment after the declaration, as glslCanvas has it, or a picture named as the uniform or the shader.
Path picture_for(const Reading& reading, const std::string& uniform, std::size_t file) {
  const Path folder = reading.loader.folder(file);
  if (folder.empty()) return {};
  std::vector<Path> candidates;
  const std::string_view text = reading.project.files[file].text;
  if (const std::size_t at = text.find(uniform + ";"); at != std::string_view::npos) {
    const std::string_view rest = trimmed(text.substr(at, text.find('\n', at) - at).substr(uniform.size() + 1));
    const std::string comment(rest.starts_with("//") ? trimmed(rest.substr(2)) : "");
    if (!comment.empty() && !system::is_network_path(comment)) candidates.push_back(folder / comment);
  }
  for (const char* extension : {".png", ".jpg", ".jpeg"}) {
    candidates.push_back(folder / (uniform + extension));
    if (uniform == "u_tex0") candidates.push_back(Path(reading.project.files[file].name).with_extension(extension));
  }
  for (const Path& candidate : candidates) {
    if (is_file(candidate)) return candidate;
    if (reading.on_read) reading.on_read(candidate);  // It may yet appear.
  }
  return {};
}

}  // namespace

void add_glsl_viewer_names(compiler::Vocabulary& vocabulary, const Pass& pass) {
  vocabulary.values.insert({
      {"u_time", "iTime"},
      {"u_delta", "iTimeDelta"},
      {"u_frame", "iFrame"},
      {"u_resolution", "vec4(iResolution, 1)"},
      {"u_mouse", "vec4(_fpHover, 0, 0)"},
      {"u_date", "iDate"},
      {"u_viewport", "vec4(0, 0, iResolution.xy)"},
      {"v_texcoord", "vec4(_fpUnit, 0, 1)"},
  });
  vocabulary.channels.insert(fixed_channels().begin(), fixed_channels().end());
  const auto add_size = [&](const std::string& sampler, std::size_t number) {
    if (!sampler.empty()) vocabulary.values.emplace(sampler + "Resolution", fmt::format("_fpChannels[{}]", number));
  };
  for (std::size_t number = 0; number < pass.channels.size(); ++number) add_size(pass.channels[number].name, number);
  for (const auto& [sampler, number] : fixed_channels()) add_size(sampler, number);
}

std::vector<std::size_t> wire_glsl_viewer_inputs(const Reading& reading, DirectiveWiring& wiring, Pass& pass,
                                                 std::size_t file) {
  const std::set<std::string> names = reading.loader.names_in(file);
  std::map<int, std::size_t> buffer_files;  // by channel
  for (const auto& [uniform, number] : fixed_channels()) {
    if (!names.contains(uniform) || !uniform.starts_with("u_") || is_bound(pass, number)) continue;
    if (uniform.starts_with("u_tex")) {
      if (const Path picture = picture_for(reading, uniform, file); !picture.empty()) {
        feed_channel(reading.project.scene, channel_of(pass, number), media_for_file(wiring.media_path(picture)));
      }
      continue;
    }
    const std::string macro =
        (uniform.starts_with("u_buffer") ? "BUFFER_" : "DOUBLE_BUFFER_") + uniform.substr(uniform.size() - 1);
    if (!names.contains(macro)) continue;
    // glslViewer draws such a buffer with the same code, and this macro defined.
    buffer_files[number] = add_wrapper(reading, uniform + ".glsl",
                                       fmt::format("#define {}\n#include \"shader\"\n", macro), {{"shader", file}});
    channel_of(pass, number) = {InputKind::buffer, wiring.buffer_of(buffer_files[number])};
  }
  return {std::from_range, std::views::values(buffer_files)};
}

}  // namespace fragplay::sources
