#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.h"
#include "compiler/project.h"
#include "demo/demo.h"

// GLSL to SPIR-V, with the browser's guarantees built into the module. Any thread may call these at any time.
namespace fragplay::compiler {

enum class Goal : std::uint8_t {
  play,   // the shortest compile time
  check,  // the same modules, validated
  pack,   // the smallest bundle, validated so that it will open
};

// A Sound pass that is not compiled is left out of the Demo.
enum class Sound : std::uint8_t {
  skip,
  optional,  // an error in it is only a notice
  required,
};

struct Options {
  Goal goal = Goal::play;
  Sound sound = Sound::required;
  Notify notify;  // may be empty
  // Unless they are black in the project. `pass` counts the passes of the Demo. May be empty.
  std::function<void(std::size_t pass, const UnfedSampler&)> on_unfed;
};

// Throws an Error whose file is "name:line", and whose cause ends with the line of source. One from validating names
// no file.
[[nodiscard]] Demo compile(const Project& project, const Options& options = {});

struct SourceLine {
  std::size_t file = 0;
  std::uint32_t number = 0;  // from 1; or 0 for no line
  auto operator<=>(const SourceLine&) const = default;
};

// A pass for a debugger. The line of each OpLine is an index into `lines`, below 65,536. A helper function of our own
// has no OpLine, so that it counts as part of the line that calls it.
struct LinedPass {
  static constexpr std::uint32_t kNoLine = 1;  // what main() does around the user's code

  Spirv module;
  std::vector<SourceFile> files;  // that have code in it, with Unix newlines
  std::vector<SourceLine> lines = std::vector<SourceLine>(kNoLine + 1);
};

// The same code as compile() gives. Throws as that does.
[[nodiscard]] LinedPass compile_with_lines(const Project& project, std::size_t pass);
// What the user calls a variable that has this name in a module. Empty for one of our own.
[[nodiscard]] std::string name_in_source(std::string_view name);

// Whether a pass's code has this function after preprocessing. False if that fails.
[[nodiscard]] bool has_function(const Project& project, std::size_t pass, std::string_view name);

struct FreeUniform {
  std::string type, name;
  std::string initialiser;  // may be empty
};

// The uniforms and samplers that `file` declares and uses, and to which nothing would give a value if it were the code
// of `pass`. None if it cannot be preprocessed.
[[nodiscard]] std::vector<FreeUniform> find_free_uniforms(const Project& project, const Pass& pass, std::size_t file);

// A project of one Image pass with no inputs.
[[nodiscard]] Project image_project(std::string_view glsl, std::string name = "shader.glsl");
// The module of that project.
[[nodiscard]] Spirv compile_image(std::string_view glsl, const Options& options = {});

enum class Maker : std::uint8_t { this_compiler, unknown };

// Checks that a module is valid for Vulkan 1.0 and keeps to the module interface. Throws an Error that names no file.
void validate(const Spirv& module);
// Checks every module so, and that each declares its channels in the shapes that its pass binds. For modules of an
// unknown maker, the validator runs in a process of its own, against a time limit.
void validate(const Demo& demo, Maker maker = Maker::unknown);

}  // namespace fragplay::compiler
