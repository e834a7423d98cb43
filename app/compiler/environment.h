#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/rewrite.h"
#include "demo/demo.h"

namespace fragplay::compiler {

// The shader's fragCoord, as an expression.
inline constexpr std::string_view kFragCoord = "(gl_FragCoord.xy * _fpScale + _fpOffset)";

// "sampler2D", "samplerCube" or "sampler3D".
[[nodiscard]] std::string_view sampler_type(const Scene& scene, const Pass& pass, int channel);

// All that a pass may use without declaring it: uniforms, channels, parameters, and the helpers of each convention.
class Environment {
 public:
  Environment(const Project& project, const Pass& pass, bool keyboard_helpers);

  // Adds a name. Its declaration may use those that came before.
  void provide(std::string name, std::string declaration);

  // Valid until the next provide().
  [[nodiscard]] Names names() const;

  // GLSL that declares those of the names that are `used`, and what they need in turn, which is added to `used`.
  // A module that declares no more than it uses is faster to compile and smaller to pack.
  [[nodiscard]] std::string declare(Names& used, PassCode& code) const;

 private:
  struct Entry {
    std::string name, declaration;
  };

  void provide_channels(const Scene& scene, const Pass& pass);
  void provide_keyboard_helpers();

  std::vector<Entry> entries_;
};

// Adds the names in a piece of our own GLSL to `names`. `code` keeps their text.
void collect_names(std::string_view glsl, Names& names, PassCode& code);

// An expression for the value of the scene's parameter `index`, as a vec4.
[[nodiscard]] std::string parameter_value(std::size_t index);

}  // namespace fragplay::compiler
