#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "demo/demo.h"

// How a dialect's GLSL departs from Shadertoy's, which is the compiler's own. The GLSL in here may use Shadertoy's
// names, and those of environment.cpp.
namespace fragplay::compiler {

struct PassCode;

struct Declaration {
  std::string name, text;
};

// For code with no main().
struct EntryPoint {
  std::string_view name, signature;
  std::string call;  // statements that set the vec4 _fpResult
};

struct Vocabulary {
  // Each is added if its name is used, and may use those before it.
  std::vector<Declaration> declarations;
  // For a uniform or varying that the code declares itself. A vector has four components here, so that it converts to
  // whichever type that has.
  std::map<std::string, std::string, std::less<>> values;
  // For a sampler that the code declares, and that no channel is named for.
  std::map<std::string, int, std::less<>> channels;
  std::map<std::string, std::string, std::less<>> aliases;  // what a name stands for
  std::optional<EntryPoint> entry_point;
  std::string output = "{}";  // of main(), as a vec4; {} is the `out` variable at location 0, else gl_FragColor
  bool rounds_to_bytes = false;
  bool hides_shadertoy_names = false;  // so that they are free for parameters and channels
};

struct Language {
  std::string_view name;
  std::string_view preamble;                 // directives that come before the code
  std::vector<std::string_view> directives;  // how those of its own start; the preprocessor only notes them
  // Called after preprocessing. It may edit the tokens, and throw SourceFault.
  Vocabulary (*adapt)(const Scene& scene, const Pass& pass, PassCode& code) = nullptr;
};

}  // namespace fragplay::compiler
