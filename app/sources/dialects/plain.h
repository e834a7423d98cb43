#pragma once

#include "sources/dialects/wiring.h"

// The conventions that one GLSL file can mix, since their names do not clash.
namespace fragplay::sources {

// Where inputs lie that have no channel of their own name. Project folders count on these.
inline constexpr int kLauncherTextureChannel = 4;  // and the next three
inline constexpr int kLauncherBufferChannel = 8;   // and the next three
inline constexpr int kLauncherKeyboardChannel = 12;
inline constexpr int kBackbufferChannel = 13;  // GLSL Sandbox
inline constexpr int kKeyReleaseChannel = 14;  // #iKeyboard: a buffer whose green is 1 where a key has just gone up
inline constexpr int kKeyboardChannel = 15;    // #iKeyboard

// Of iChannel0, u_tex0, u_buffer0 and so on.
[[nodiscard]] const std::map<std::string, int, std::less<>>& fixed_channels();

// glslViewer's, glsl-canvas's and The Book of Shaders'.
void add_glsl_viewer_names(compiler::Vocabulary& vocabulary, const Pass& pass);
// Returns the files of the passes that draw its buffers.
[[nodiscard]] std::vector<std::size_t> wire_glsl_viewer_inputs(const Reading& reading, DirectiveWiring& wiring,
                                                               Pass& pass, std::size_t file);

// GLSL Sandbox's.
void add_sandbox_names(compiler::Vocabulary& vocabulary, const compiler::PassCode& code);
[[nodiscard]] bool uses_sandbox_names(const ShaderText& text);
// The pass's own last frame.
[[nodiscard]] Channel sandbox_backbuffer(Scene& scene, DirectiveWiring& wiring, std::size_t file);

// The VS Code Shader Toy extension's. Its directives are read in directive_wiring.cpp.
inline const std::vector<std::string_view> kVsCodeDirectives{"iChannel", "iKeyboard", "iUniform",
                                                             "StrictCompatibility"};
void add_keyboard_names(compiler::Vocabulary& vocabulary, const compiler::PassCode& code);
void add_vs_code_names(compiler::Vocabulary& vocabulary);

// Of all three, as far as Shadertoy's own shaders can bear them: those of a pass with its own main().
[[nodiscard]] compiler::Vocabulary shadertoy_vocabulary(const Scene& scene, const Pass& pass, compiler::PassCode& code);
// And for any other file.
[[nodiscard]] compiler::Vocabulary glsl_vocabulary(const Scene& scene, const Pass& pass, compiler::PassCode& code);
void wire_glsl(const Reading& reading);

}  // namespace fragplay::sources
