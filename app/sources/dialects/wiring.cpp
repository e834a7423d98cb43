#include "sources/dialects/wiring.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "sources/dialects/plain.h"
#include "sources/parameters.h"

namespace fragplay::sources {
namespace {

constexpr std::string_view kCopyBuffer =
    "// Stretches a buffer over this pass's target.\n"
    "void mainImage(out vec4 color, vec2 at) {\n"
    "  bool fits = iChannelResolution[0].xy == iResolution.xy;\n"
    "  color = fits ? texelFetch(iChannel0, ivec2(at), 0) : texture(iChannel0, at / iResolution.xy);\n"
    "}\n";

bool last_pass_has_sound(const Project& project) {
  constexpr std::string_view kEntryPoint = "mainSound";
  const auto mentions_it = [&](const SourceFile& file) { return file.text.contains(kEntryPoint); };
  return std::ranges::any_of(project.files, mentions_it) &&
         compiler::has_function(project, project.pass_files.size() - 1, kEntryPoint);
}

bool is_sampler(const compiler::FreeUniform& uniform) { return uniform.type.starts_with("sampler"); }

// One that a parameter cannot hold keeps its initialiser, or reads zero.
void add_parameter_for(Project& project, const compiler::FreeUniform& uniform) {
  Parameter parameter{.name = uniform.name};
  const std::string type = uniform.type == "uint" ? "int" : uniform.type;
  if (!set_parameter_type(parameter, type) || project.scene.parameters.size() == kMaxParameters) return;
  const auto value = uniform.initialiser.empty() ? Vec4{} : parse_components(uniform.initialiser, parameter.components);
  if (!value) return;
  parameter.value = *value;
  if (uniform.initialiser.empty()) project.unset_parameters.insert(uniform.name);
  add_parameter(project.scene, std::move(parameter));
}

}  // namespace

void add_input(const Reading& reading, Pass& pass, std::size_t file, Channel input) {
  const std::set<std::string> names = reading.loader.names_in(file);
  std::bitset<kMaxChannels> known;
  for (const auto& [name, number] : fixed_channels()) known[number] = known[number] || names.contains(name);
  for (int number = 0; number < kMaxChannels; ++number) {
    if (known[number] || is_taken(pass, number)) continue;
    channel_of(pass, number) = std::move(input);
    return;
  }
  throw Error("", fmt::format("is past the limit of {} samplers in a pass", kMaxChannels), "use fewer");
}

void wire_by_directives(const Reading& reading, const DirectiveWiring::PassHook& wire_more) {
  Project& project = reading.project;
  DirectiveWiring wiring(project, reading.loader, reading.path.empty() ? Path() : folder_of(reading.path),
                         reading.on_read, wire_more);
  const Pass image{PassKind::image, "Image"};
  wiring.declare(image, reading.file);
  wiring.add(image, reading.file);
  if (last_pass_has_sound(project))
    add_pass(project, {PassKind::sound, "Sound", 0, project.scene.passes.back().channels}, reading.file);
  wiring.finish();
}

void wire_free_uniforms(const Reading& reading, Pass& pass, std::size_t file, const InputFor& input_for) {
  if (!reading.loader.names_in(file).contains("uniform")) return;
  std::vector<compiler::FreeUniform> uniforms = compiler::find_free_uniforms(reading.project, pass, file);
  if (std::ranges::any_of(uniforms, is_sampler)) {
    for (const compiler::FreeUniform& uniform : uniforms) {
      Channel input = is_sampler(uniform) ? input_for(uniform) : Channel();
      if (!input.name.empty()) add_input(reading, pass, file, std::move(input));
    }
    uniforms = compiler::find_free_uniforms(reading.project, pass, file);  // Some may hold those inputs' sizes.
  }
  for (const compiler::FreeUniform& uniform : uniforms) add_parameter_for(reading.project, uniform);
}

void wire_free_uniforms(const Reading& reading, Pass& pass, std::size_t file) {
  wire_free_uniforms(reading, pass, file,
                     [](const compiler::FreeUniform& sampler) { return picture_input(sampler.name); });
}

std::size_t add_wrapper(const Reading& reading, const std::string& name, std::string text,
                        std::map<std::string, std::size_t> includes) {
  const std::size_t wrapper = reading.loader.add(name, std::move(text), {});
  reading.project.files[wrapper].includes = std::move(includes);
  return wrapper;
}

void add_copying_pass(const Reading& reading, int from, std::optional<int> to) {
  const std::size_t file = reading.loader.add("copy_buffer.glsl", std::string(kCopyBuffer), {});
  reading.project.files[file].language = &kShadertoy.language;
  Pass pass{PassKind::image, "Image", 0, {buffer_input("", from)}};
  if (to) pass = {PassKind::buffer, reading.project.scene.buffers[*to].name, *to, pass.channels};
  add_pass(reading.project, std::move(pass), file);
}

Channel with_file(Scene& scene, Channel input, const std::string& path) {
  feed_channel(scene, input, media_for_file(local_path(path, "")));
  return input;
}

}  // namespace fragplay::sources
