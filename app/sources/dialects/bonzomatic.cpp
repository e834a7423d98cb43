#include <nlohmann/json.hpp>

#include "sources/dialects/bonzomatic_images.h"
#include "sources/dialects/wiring.h"
#include "sources/readers.h"

namespace fragplay::sources {
namespace {

constexpr Sampler kLinearRepeating{Filter::linear, Wrap::repeat};

// It clears the picture to a dark teal in every frame, so that is what a discarded pixel shows.
compiler::Vocabulary adapt_bonzomatic(const Scene& /*scene*/, const Pass& /*pass*/, compiler::PassCode& code) {
  compiler::Vocabulary vocabulary{.declarations = {{"bonzomaticDiscards", "bool bonzomaticDiscards = false;"}},
                                  .values = {{"fGlobalTime", "iTime"},
                                             {"fFrameTime", "iTimeDelta"},
                                             {"v2Resolution", "vec4(iResolution, 1)"},
                                             {"out_texcoord", "vec4(_fpUnit, 0, 1)"}},
                                  .output = "vec4(bonzomaticDiscards ? vec3(.08, .18, .18) : {}.rgb, 1)"};
  adapt_compute_images(code.tokens, vocabulary, "bonzomaticDiscards");
  return vocabulary;
}

// The files that config.json gives for samplers. One that is not Bonzomatic's gives none.
nlohmann::json configured_textures(const Reading& reading) {
  if (reading.path.empty()) return {};
  const Path path = folder_of(reading.path) / "config.json";
  if (reading.on_read) reading.on_read(path);
  if (!is_file(path)) return {};
  std::string text = decode_text(read_linked_file(path, {}), path);
  try {
    prepare_json(text);
  } catch (const Error& error) {
    throw error.in_file(path);
  }
  const auto config = nlohmann::json::parse(text, nullptr, false, true);
  return config.contains("textures") ? config["textures"] : nlohmann::json();
}

void wire_bonzomatic(const Reading& reading) {
  static const std::map<std::string, Signal> kSpectra{
      {"texFFT", Signal::spectrum}, {"texFFTSmoothed", Signal::smoothed}, {"texFFTIntegrated", Signal::integrated}};
  Scene& scene = reading.project.scene;
  const nlohmann::json textures = configured_textures(reading);
  Pass pass{PassKind::image, "Image"};
  wire_free_uniforms(reading, pass, reading.file, [&](const compiler::FreeUniform& sampler) {
    const std::string& name = sampler.name;
    if (kSpectra.contains(name)) return music_input(name, kSpectra.at(name), kLinearRepeating);
    if (name == "texPreviousFrame")
      return buffer_input(name, add_buffer(scene, {.name = "frame", .holds_bytes = true}), kLinearRepeating);
    const Channel picture{.sampler = kLinearRepeating, .name = name, .srgb = true};
    return textures.contains(name) && textures[name].is_string() ? with_file(scene, picture, textures[name]) : picture;
  });
  reading.project.unset_parameters.clear();  // They are MIDI knobs, which start at zero.
  // An Image pass may be drawn in parts, or twice, so one that writes to images draws into a buffer.
  const std::set<std::string> names = reading.loader.names_in(reading.file);
  const bool has_images = std::ranges::any_of(names, [](const std::string& name) {
    return name == "imageLoad" || name == "imageStore" || name.starts_with("imageAtomic");
  });
  if (scene.buffers.empty() && !has_images) return add_pass(reading.project, pass, reading.file);
  if (scene.buffers.empty()) add_buffer(scene, {"frame"});
  add_pass(reading.project, {PassKind::buffer, "frame", 0, pass.channels}, reading.file);
  add_copying_pass(reading, 0);
}

bool is_bonzomatic(const ShaderText& text) {
  return text.has({"uniform", "float", "fGlobalTime"}) || text.has({"uniform", "vec2", "v2Resolution"});
}

}  // namespace

const Dialect kBonzomatic{
    {"bonzomatic", "#version 410\n#define discard bonzomaticDiscards = true", {}, adapt_bonzomatic},
    is_bonzomatic,
    wire_bonzomatic};

}  // namespace fragplay::sources
