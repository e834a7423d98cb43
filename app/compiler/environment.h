#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/rewrite.h"

namespace fragplay::compiler {

// The shader's fragCoord, as an expression.
inline constexpr std::string_view kFragCoord = "(gl_FragCoord.xy * _fpScale + _fpOffset)";

// Who compiles the assembled code. On shadertoy.com, the site declares its own uniforms and writes main().
enum class Host : std::uint8_t { vulkan, site };

// "sampler2D", "samplerCube" or "sampler3D".
[[nodiscard]] std::string_view sampler_type(const Scene& scene, const Pass& pass, int channel);

// All that a pass may use without declaring it: uniforms, channels, parameters, and the helpers of its language.
class Environment {
 public:
  Environment(const Scene& scene, const Pass& pass, const Vocabulary& vocabulary, const Tokens& tokens);

  // Adds a name. Its declaration may use those that came before.
  void provide(std::string name, std::string declaration);

  // Valid until the next provide().
  [[nodiscard]] Names names() const;
  [[nodiscard]] Clashes clashes() const { return {names(), hidden_names(), called_}; }
  // What a name that the code uses but does not declare has become.
  [[nodiscard]] std::string spelling_of(std::string_view name) const;

  // GLSL that declares those of the names that are `used`, and what they need in turn, which is added to `used`.
  // A module that declares no more than it uses is faster to compile and smaller to pack.
  [[nodiscard]] std::string declare(Names& used, PassCode& code, Host host) const;

 private:
  void provide_channels(const Scene& scene, const Pass& pass);
  [[nodiscard]] Names hidden_names() const;
  [[nodiscard]] Names names_of_first(std::size_t count) const;

  std::vector<Declaration> entries_;
  std::size_t hidden_entries_ = 0;
  Names called_;  // the parameters and channels that have the name of a function
};

// The qualifiers of a sampler of that channel.
[[nodiscard]] std::string binding_of(int channel);

// Adds the names in a piece of our own GLSL to `names`. `code` keeps their text.
void collect_names(std::string_view glsl, Names& names, PassCode& code);

// As GLSL spells it.
[[nodiscard]] std::string parameter_type(const Parameter& parameter);
// An expression for the value of the scene's parameter `index`, as a vec4.
[[nodiscard]] std::string parameter_value(std::size_t index);

}  // namespace fragplay::compiler
