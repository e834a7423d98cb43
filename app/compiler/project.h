#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "demo/demo.h"

// Plain data: a Scene with GLSL for each pass, whichever kind of file it came from.
namespace fragplay {

struct SourceFile {
  std::string name;  // for messages: "waves.glsl", "waves.json (Buffer A)"
  std::string text;
  // What each `#include "path"` of the text stands for, as an index into Project::files. A path that is absent is an
  // error only if the preprocessor comes to it.
  std::map<std::string, std::size_t> includes;
  bool operator==(const SourceFile&) const = default;
};

// Names that a project's code may use besides Shadertoy's. A pass with its own main() needs no dialect.
enum class Dialect : std::uint8_t {
  shadertoy,
  // vulkan-shadertoy-launcher: iTextures[], iChannels[] and iKeyboard, on the channels below; is_debugdraw, is_pause.
  launcher,
};

// Where the compiler expects the inputs that other conventions know by name. They are kept in project folders.
inline constexpr int kLauncherTextureChannel = 4;  // and the next three
inline constexpr int kLauncherBufferChannel = 8;   // and the next three
inline constexpr int kLauncherKeyboardChannel = 12;
inline constexpr int kBackbufferChannel = 13;  // GLSL Sandbox
inline constexpr int kKeyReleaseChannel = 14;  // #iKeyboard: a buffer whose green is 1 where a key has just gone up
inline constexpr int kKeyboardChannel = 15;    // #iKeyboard

// The channel of each sampler that a shader with its own main() may declare: iChannel0, u_tex0, u_buffer0 and so on.
[[nodiscard]] const std::map<std::string, int, std::less<>>& sampler_channels();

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
  Dialect dialect = Dialect::shadertoy;
  Unfed unfed = Unfed::black;
  std::vector<SourceFile> files;
  std::vector<std::size_t> common;      // the files that go before every pass's code
  std::vector<std::size_t> pass_files;  // one for each of scene.passes
  bool operator==(const Project&) const = default;
};

}  // namespace fragplay
