#pragma once

#include <functional>

#include "sources/dialects/dialect.h"
#include "sources/directive_wiring.h"

// What the dialects' wirings share. Any of these may throw Error.
namespace fragplay::sources {

inline constexpr Sampler kLinearClamped{Filter::linear, Wrap::clamp};

// A channel that waits for a picture.
[[nodiscard]] inline Channel picture_input(std::string name, Sampler sampler = {Filter::linear, Wrap::repeat}) {
  return {.sampler = sampler, .flip = true, .name = std::move(name)};
}
// And one that waits for music.
[[nodiscard]] inline Channel music_input(std::string name, Signal signal, Sampler sampler = kLinearClamped) {
  return {.sampler = sampler, .name = std::move(name), .signal = signal};
}
[[nodiscard]] inline Channel buffer_input(std::string name, int buffer, Sampler sampler = kLinearClamped) {
  return {.kind = InputKind::buffer, .index = buffer, .sampler = sampler, .name = std::move(name)};
}

// Puts it on the lowest channel that is free, and that the file does not know by another name.
void add_input(const Reading& reading, Pass& pass, std::size_t file, Channel input);

// Makes the file an Image pass, and a Sound pass if it has mainSound, as its directives say. `wire_more` is called for
// that pass, and for each that the directives add.
void wire_by_directives(const Reading& reading, const DirectiveWiring::PassHook& wire_more);

// Gives each sampler that nothing feeds the channel that `input_for` makes, and each such uniform a parameter.
using InputFor = std::function<Channel(const compiler::FreeUniform& sampler)>;
void wire_free_uniforms(const Reading& reading, Pass& pass, std::size_t file, const InputFor& input_for);
// With a picture for each.
void wire_free_uniforms(const Reading& reading, Pass& pass, std::size_t file);

// A file that is `text`, in which `#include "name"` stands for each of `includes`.
[[nodiscard]] std::size_t add_wrapper(const Reading& reading, const std::string& name, std::string text,
                                      std::map<std::string, std::size_t> includes);

// Adds a pass that stretches one buffer over another, or over the picture.
void add_copying_pass(const Reading& reading, int from, std::optional<int> to = {});

// `path` is in the media's own terms.
[[nodiscard]] Channel with_file(Scene& scene, Channel input, const std::string& path);

}  // namespace fragplay::sources
