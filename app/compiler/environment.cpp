#include "compiler/environment.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>

namespace fragplay::compiler {
namespace {

struct BlockMember {
  std::size_t offset;
  std::string_view type, name;
  int count = 0;  // of an array
};

constexpr std::array kBlockMembers = std::to_array<BlockMember>({
    {offsetof(Uniforms, resolution), "vec3", "iResolution"},
    {offsetof(Uniforms, time), "float", "iTime"},
    {offsetof(Uniforms, mouse), "vec4", "iMouse"},
    {offsetof(Uniforms, date), "vec4", "iDate"},
    {offsetof(Uniforms, time_delta), "float", "iTimeDelta"},
    {offsetof(Uniforms, frame_rate), "float", "iFrameRate"},
    {offsetof(Uniforms, frame), "int", "iFrame"},
    {offsetof(Uniforms, sample_rate), "float", "iSampleRate"},
    {offsetof(Uniforms, coord_scale), "vec2", "_fpScale"},
    {offsetof(Uniforms, coord_offset), "vec2", "_fpOffset"},
    {offsetof(Uniforms, hover), "vec2", "_fpHover"},
    {offsetof(Uniforms, cube_face), "int", "_fpFace"},
    {offsetof(Uniforms, sample_offset), "int", "iSampleOffset"},
    {offsetof(Uniforms, time_offset), "float", "iTimeOffset"},
    {offsetof(Uniforms, paused), "int", "_fpPaused"},
    {offsetof(Uniforms, debug_draw), "int", "_fpDebugDraw"},
    {offsetof(Uniforms, channels), "vec4", "_fpChannels", kMaxChannels},
    {offsetof(Uniforms, parameters), "vec4", "_fpParameters", kMaxParameters},
});

struct Declaration {
  std::string_view name, text;
};

// Those that are the same in every pass. The entry points' helpers are here, ahead of the user's code, because that
// code may give the name of a built-in function to something else.
constexpr std::array kDeclarations = std::to_array<Declaration>({
    {"_fpOutput", "layout(location = 0) out vec4 _fpOutput;"},
    {"_fpFragColor", "vec4 _fpFragColor = vec4(0);"},
    {"_fpFragData", "vec4 _fpFragData[1] = vec4[](vec4(0));"},
    {"_fpFragDepth", "float _fpFragDepth = .5;"},
    {"_fpFrontFacing", "const bool _fpFrontFacing = true;"},
    {"_fpPointCoord", "const vec2 _fpPointCoord = vec2(0);"},
    {"_fpDepthRange", "const struct _fpRange { float near, far, diff; } _fpDepthRange = _fpRange(0., 1., 1.);"},
    {"outColor", "vec4 outColor = vec4(0);"},
    {"shadertoy_out_color", "vec4 shadertoy_out_color = vec4(1);"},
    {"st_assert",
     "void st_assert(bool holds, int v) { if (!holds) shadertoy_out_color[v >= 0 && v < 3 ? v : 3] = -1.; }"
     "void st_assert(bool holds) { st_assert(holds, 0); }"},
    {"_fpAsserted",
     "vec4 _fpAsserted(vec4 color) { vec4 flags = shadertoy_out_color; return flags.w < 0. ? vec4(1, 1, 0, 1) : "
     "flags.z < 0. ? vec4(0, 0, 1, 1) : flags.y < 0. ? vec4(0, 1, 0, 1) : flags.x < 0. ? vec4(1, 0, 0, 1) : color; }"},
    {"_fpDirection",
     "vec3 _fpDirection(float s, float t) { return _fpFace == 0 ? vec3(1, -t, -s) : _fpFace == 1 ? vec3(-1, -t, s) : "
     "_fpFace == 2 ? vec3(s, 1, t) : _fpFace == 3 ? vec3(s, -1, -t) : _fpFace == 4 ? vec3(s, -t, 1) : "
     "vec3(-s, -t, -1); }"},
    {"_fpRay", "vec3 _fpRay(vec2 at) { at = at / 512. - 1.; return normalize(_fpDirection(at.x, at.y)); }"},
    {"unViewport", "const vec4 unViewport = vec4(0, 0, 1024, 1024);"},
    {"unCorners",
     "vec3 unCorners[5] = vec3[](_fpDirection(-1., -1.), _fpDirection(1., -1.), _fpDirection(1., 1.), "
     "_fpDirection(-1., 1.), vec3(0));"},
    {"_fpEncodeSample",
     "vec4 _fpEncodeSample(vec2 y) { vec2 v = floor((.5 + .5 * y) * 65536.), high = floor(v / 256.); "
     "return vec4(v - 256. * high, high).xzyw / 255.; }"},
    {"_fpAsBytes", "vec4 _fpAsBytes(vec4 color) { return floor(clamp(color, 0., 1.) * 255. + .5) / 255.; }"},
    {"iGlobalTime", "float iGlobalTime = iTime;"},
    {"iGlobalFrame", "int iGlobalFrame = iFrame;"},
    {"iChannelTime",
     "float iChannelTime[4] = float[](_fpChannels[0].w, _fpChannels[1].w, _fpChannels[2].w, _fpChannels[3].w);"},
    {"iChannelResolution",
     "vec3 iChannelResolution[4] = vec3[](_fpChannels[0].xyz, _fpChannels[1].xyz, _fpChannels[2].xyz, "
     "_fpChannels[3].xyz);"},
    {"_fpChannel", "struct _fpChannel { vec3 size; float time; int loaded; };"},
});

struct NamedKeys {
  int first_code;
  std::string_view names;
};

// JavaScript's key codes, under the names that the VS Code extension gives them.
constexpr std::array kKeyRuns = std::to_array<NamedKeys>({
    {8, "Backspace Tab"},
    {13, "Enter"},
    {16, "Shift Ctrl Alt Pause Caps"},
    {27, "Escape"},
    {32, "Space PageUp PageDown End Home LeftArrow UpArrow RightArrow DownArrow"},
    {45, "Insert Delete"},
    {48, "0 1 2 3 4 5 6 7 8 9"},
    {65, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z LeftWindow RightWindows Select"},
    {96, "Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadMultiply NumpadAdd"},
    {109, "NumpadSubtract NumpadPeriod NumpadDivide F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"},
    {144, "NumLock ScrollLock"},
    {186, "SemiColon Equal Comma Dash Period ForwardSlash GraveAccent"},
    {219, "OpenBracket BackSlash CloseBraket SingleQuote"},
});

std::string declare_block(const Names& used) {
  std::string members;
  for (const BlockMember& member : kBlockMembers) {
    if (!used.contains(member.name)) continue;
    members += fmt::format(" layout(offset = {}) {} {}{};", member.offset, member.type, member.name,
                           member.count > 0 ? fmt::format("[{}]", member.count) : "");
  }
  if (members.empty()) return {};
  return fmt::format("layout(std140, binding = {}) uniform _fpUniforms {{{} }};\n", kUniformBinding, members);
}

std::string parameter_type(const Parameter& parameter) {
  const bool integer = parameter.kind == Parameter::Kind::integer;
  if (parameter.components == 1) return integer ? "int" : "float";
  return fmt::format("{}vec{}", integer ? "i" : "", parameter.components);
}

}  // namespace

std::string_view sampler_type(const Scene& scene, const Pass& pass, int channel) {
  if (channel >= std::ssize(pass.channels)) return "sampler2D";
  const Channel& input = pass.channels[channel];
  const MediaKind kind = input.kind == InputKind::media ? scene.media.at(input.index).kind : MediaKind::image;
  if (input.kind == InputKind::cube_buffer || kind == MediaKind::cubemap) return "samplerCube";
  return kind == MediaKind::volume ? "sampler3D" : "sampler2D";
}

void collect_names(std::string_view glsl, Names& names, PassCode& code) {
  Lexer& lexer = code.lexers.emplace_back(glsl);
  for (Token token = lexer.next(); !token.is_end(); token = lexer.next()) {
    if (token.is_name()) names.insert(token.text);
  }
}

std::string parameter_value(std::size_t index) { return fmt::format("_fpParameters[{}]", index); }

Environment::Environment(const Project& project, const Pass& pass, bool keyboard_helpers) {
  provide("_fpFragCoord", fmt::format("vec4 _fpFragCoord = vec4({}, .5, 1);", kFragCoord));
  for (const Declaration& declaration : kDeclarations) {
    provide(std::string(declaration.name), std::string(declaration.text));
  }
  provide_channels(project.scene, pass);
  if (keyboard_helpers) provide_keyboard_helpers();
  if (project.dialect == Dialect::launcher) {
    provide("is_pause", "bool is_pause = _fpPaused != 0;");
    provide("is_debugdraw", "bool is_debugdraw = _fpDebugDraw != 0;");
    provide("main_image_srgb", "bool main_image_srgb = false;");
  }
  for (std::size_t i = 0; i < project.scene.parameters.size(); ++i) {
    const Parameter& parameter = project.scene.parameters[i];
    const std::string name = unreserved(parameter.name);
    provide(name, fmt::format("{0} {1} = {0}({2});", parameter_type(parameter), name, parameter_value(i)));
  }
}

void Environment::provide(std::string name, std::string declaration) {
  entries_.push_back({std::move(name), std::move(declaration)});
}

void Environment::provide_channels(const Scene& scene, const Pass& pass) {
  for (int i = 0; i < kMaxChannels; ++i) {
    provide(fmt::format("iChannel{}", i), fmt::format("layout(binding = {}) uniform {} iChannel{};",
                                                      kFirstChannelBinding + i, sampler_type(scene, pass, i), i));
  }
  for (int i = 0; i < 4; ++i) {
    provide(fmt::format("iCh{}", i),
            fmt::format("_fpChannel iCh{0} = _fpChannel(_fpChannels[{0}].xyz, _fpChannels[{0}].w, {1:d});", i,
                        is_bound(pass, i)));
  }
}

void Environment::provide_keyboard_helpers() {
  const auto provide_test = [this](const std::string& name, int channel, int row, char component) {
    provide(name, fmt::format("bool {}(int key) {{ return texelFetch(iChannel{}, ivec2(key, {}), 0).{} > .5; }}", name,
                              channel, row, component));
  };
  provide_test("isKeyDown", kKeyboardChannel, 0, 'r');
  provide_test("isKeyPressed", kKeyboardChannel, 1, 'r');
  provide_test("isKeyToggled", kKeyboardChannel, 2, 'r');
  provide_test("isKeyReleased", kKeyReleaseChannel, 0, 'g');
  for (const NamedKeys& run : kKeyRuns) {
    int code = run.first_code;
    Lexer names(run.names);
    for (Token name = names.next(); !name.is_end(); name = names.next()) {
      provide(fmt::format("Key_{}", name.text), fmt::format("const int Key_{} = {};", name.text, code++));
    }
  }
}

Names Environment::names() const {
  Names names;
  for (const BlockMember& member : kBlockMembers) names.insert(member.name);
  for (const Entry& entry : entries_) names.insert(entry.name);
  return names;
}

std::string Environment::declare(Names& used, PassCode& code) const {
  std::string text;
  std::for_each(entries_.rbegin(), entries_.rend(), [&](const Entry& entry) {
    if (!used.contains(entry.name)) return;
    collect_names(entry.declaration, used, code);
    text.insert(0, entry.declaration + '\n');
  });
  return declare_block(used) + text;
}

}  // namespace fragplay::compiler
