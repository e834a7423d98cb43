// Shadertoy, and GLSL that is of no other dialect.
#include "sources/dialects/plain.h"

namespace fragplay::sources {
namespace {

void wire_pass(const Reading& reading, DirectiveWiring& wiring, Pass& pass, std::size_t file) {
  const std::set<std::string> names = reading.loader.names_in(file);
  if (!names.contains("uniform")) return;
  Scene& scene = reading.project.scene;
  const bool has_main = names.contains("main");
  if (has_main && names.contains("backbuffer") && !is_bound(pass, kBackbufferChannel)) {
    channel_of(pass, kBackbufferChannel) = sandbox_backbuffer(scene, wiring, file);
  }
  const std::vector<std::size_t> buffer_files = wire_glsl_viewer_inputs(reading, wiring, pass, file);

  const bool is_sandbox = has_main && uses_sandbox_names(ShaderText(reading.project.files[file].text));
  bool takes_first_channel = !has_main;  // as a sampler that nobody sets does in a browser
  wire_free_uniforms(reading, pass, file, [&](const compiler::FreeUniform& sampler) {
    Channel input =
        is_sandbox && sampler.type == "sampler2D" ? sandbox_backbuffer(scene, wiring, file) : picture_input("");
    if (sampler.type == "sampler2D" && takes_first_channel) {
      takes_first_channel = false;
      Channel& first = channel_of(pass, 0);
      if (first == Channel()) first = input;
      first.name = sampler.name;
    } else {
      input.name = sampler.name;
    }
    return input;
  });
  for (const std::size_t buffer_file : buffer_files) wiring.add_buffer_pass(pass, buffer_file);
}

}  // namespace

const std::map<std::string, int, std::less<>>& fixed_channels() {
  static const auto kChannels = [] {
    std::map<std::string, int, std::less<>> channels{{"backbuffer", kBackbufferChannel}};
    const auto add = [&](const std::string& stem, int first, int count) {
      for (int i = 0; i < count; ++i) channels[stem + std::to_string(i)] = first + i;
    };
    add("iChannel", 0, kMaxChannels);
    add("u_tex", 0, 6);
    add("u_buffer", 6, 4);
    add("u_doubleBuffer", 10, 3);
    return channels;
  }();
  return kChannels;
}

compiler::Vocabulary shadertoy_vocabulary(const Scene& /*scene*/, const Pass& pass, compiler::PassCode& code) {
  compiler::Vocabulary vocabulary;
  add_keyboard_names(vocabulary, code);
  if (pass.kind != PassKind::sound && compiler::has_main(code.tokens)) {
    add_glsl_viewer_names(vocabulary, pass);
    add_sandbox_names(vocabulary, code);
  }
  return vocabulary;
}

compiler::Vocabulary glsl_vocabulary(const Scene& /*scene*/, const Pass& pass, compiler::PassCode& code) {
  compiler::Vocabulary vocabulary;
  add_keyboard_names(vocabulary, code);
  add_vs_code_names(vocabulary);
  add_glsl_viewer_names(vocabulary, pass);
  add_sandbox_names(vocabulary, code);
  return vocabulary;
}

void wire_glsl(const Reading& reading) {
  wire_by_directives(
      reading, [&](DirectiveWiring& wiring, Pass& pass, std::size_t file) { wire_pass(reading, wiring, pass, file); });
}

const Dialect kShadertoy{{"shadertoy", "", kVsCodeDirectives, shadertoy_vocabulary},
                         nullptr,
                         [](const Reading& reading) { wire_by_directives(reading, {}); }};

const Dialect kGlsl{{"glsl", "#define SHADER_TOY", kVsCodeDirectives, glsl_vocabulary},
                    [](const ShaderText&) { return true; },
                    wire_glsl};

}  // namespace fragplay::sources
