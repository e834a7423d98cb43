// KodeLife's names, and its shaders as loose text. Its projects are read in kodelife_project.cpp.
#include "sources/dialects/kodelife.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sources/dialects/plain.h"

namespace fragplay::sources {
namespace {

// Each band's mean amplitude, times the number of bins below 500 Hz.
constexpr std::string_view kBands = R"(vec3 _fpBands(sampler2D sums, vec2 split) {
  ivec3 ends = ivec3(clamp(split * 1024. / 22050., 1., 1022.), 1023);
  vec3 below = vec3(texelFetch(sums, ivec2(ends.x, 0), 0).r, texelFetch(sums, ivec2(ends.y, 0), 0).r, texelFetch(sums, ivec2(ends.z, 0), 0).r);
  return 23. * (below - vec3(0, below.xy)) / max(vec3(ends - ivec3(0, ends.xy)), 1.);
})";

compiler::Vocabulary adapt_kodelife(const Scene& scene, const Pass& pass, compiler::PassCode& code) {
  compiler::Vocabulary vocabulary = glsl_vocabulary(scene, pass, code);
  vocabulary.declarations.push_back({"_fpBands", std::string(kBands)});
  vocabulary.values.insert({{"v_position", "vec4(2. * _fpUnit - 1., 0, 1)"}, {"v_normal", "vec4(0, 0, 1, 0)"}});
  if (std::ranges::contains(pass.channels, kodelife_spectrum_input().name, &Channel::name)) {
    vocabulary.values.emplace("spectrum", kodelife_bands({500, 5000}, {1, 10, 20}));
  }
  return vocabulary;
}

void wire_kodelife(const Reading& reading) {
  wire_by_directives(reading, [&](DirectiveWiring& wiring, Pass& pass, std::size_t file) {
    if (std::ranges::contains(compiler::find_free_uniforms(reading.project, pass, file), "spectrum",
                              &compiler::FreeUniform::name)) {
      add_input(reading, pass, file, kodelife_spectrum_input());
    }
    wire_free_uniforms(reading, pass, file, [&](const compiler::FreeUniform& sampler) {
      if (sampler.name != "prevFrame") return picture_input(sampler.name, kLinearClamped);
      reading.project.scene.buffers[wiring.buffer_of(file)].holds_bytes = true;
      return buffer_input(sampler.name, wiring.buffer_of(file));
    });
  });
}

bool is_kodelife(const ShaderText& text) {
  return text.has({"in", "VertexData"}) || text.has({"uniform", "vec3", "spectrum"}) ||
         text.has({"uniform", "sampler2D", "prevFrame"});
}

}  // namespace

Channel kodelife_spectrum_input() { return music_input("spectrumSums", Signal::summed); }

std::string kodelife_bands(Vec2 split, Vec3 scale) {
  return fmt::format("vec4(_fpBands({}, vec2({:#})) * vec3({:#}), 0)", kodelife_spectrum_input().name,
                     fmt::join(split, ", "), fmt::join(scale, ", "));
}

const Dialect kKodeLife{{"kodelife", "", kVsCodeDirectives, adapt_kodelife}, is_kodelife, wire_kodelife};

}  // namespace fragplay::sources
