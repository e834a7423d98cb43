#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/language.h"

// Plain data: a Scene with GLSL for each pass, whichever kind of file it came from.
namespace fragplay {

struct SourceFile {
  std::string name;  // for messages: "waves.glsl", "waves.json (Buffer A)"
  std::string text;
  // What each `#include "path"` of the text stands for, as an index into Project::files. A path that is absent is an
  // error only if the preprocessor comes to it.
  std::map<std::string, std::size_t> includes;
  const compiler::Language* language = nullptr;  // of a pass that has this file, if not the project's
  bool operator==(const SourceFile&) const = default;
};

// What becomes of a channel or sampler that the code reads and nothing feeds.
enum class Unfed : std::uint8_t {
  black,    // as on Shadertoy
  missing,  // whatever the user chooses for a missing file
  stand_in,
};

struct UnfedSampler {
  std::string name, place;  // as the user's code has them: "u_tex0", "moon.frag:3"
  int channel = 0;
  MediaKind kind = MediaKind::image;
  bool has_own_channel = true;  // else it was lent a spare one, and nothing can feed it
};

struct Project {
  Scene scene;
  const compiler::Language* language = nullptr;  // none is plain Shadertoy
  // GLSL for the values of uniforms that the code declares, in the form of Vocabulary::values.
  std::map<std::string, std::string, std::less<>> uniforms;
  std::set<std::string, std::less<>> unset_parameters;  // that nothing in the source gives a value
  Unfed unfed = Unfed::black;
  std::vector<SourceFile> files;
  std::vector<std::size_t> common;      // the files that go before every pass's code
  std::vector<std::size_t> pass_files;  // one for each of scene.passes
  bool operator==(const Project&) const = default;

  [[nodiscard]] const compiler::Language& language_of(std::size_t file) const;
};

}  // namespace fragplay
