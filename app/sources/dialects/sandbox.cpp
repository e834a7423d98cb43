#include "compiler/interface_variables.h"
#include "sources/dialects/plain.h"

namespace fragplay::sources {

void add_sandbox_names(compiler::Vocabulary& vocabulary, const compiler::PassCode& code) {
  vocabulary.values.insert({
      {"time", "iTime"},
      {"resolution", "vec4(iResolution, 1)"},
      {"mouse", "vec4(_fpHover / iResolution.xy, 0, 0)"},
      {"surfaceSize", "vec4(iResolution.xy / iResolution.y, 0, 0)"},
      {"surfacePosition", "vec4((_fpFragCoord.xy - .5 * iResolution.xy) / iResolution.y, 0, 0)"},
  });
  // Also in a project folder that does not say so of the buffer.
  vocabulary.rounds_to_bytes = std::ranges::count(code.tokens, "backbuffer", &compiler::Token::text) > 1 &&
                               compiler::has_main(code.tokens) &&
                               std::ranges::contains(compiler::find_interface_variables(code.tokens), "backbuffer",
                                                     [](const auto& variable) { return variable.name.text; });
}

bool uses_sandbox_names(const ShaderText& text) {
  return text.has({"uniform", "float", "time"}) || text.has({"uniform", "vec2", "resolution"}) ||
         text.mentions("surfacePosition");
}

Channel sandbox_backbuffer(Scene& scene, DirectiveWiring& wiring, std::size_t file) {
  const int buffer = wiring.buffer_of(file);
  scene.buffers[buffer].holds_bytes = true;
  return buffer_input("", buffer, {Filter::nearest, Wrap::clamp});
}

}  // namespace fragplay::sources
