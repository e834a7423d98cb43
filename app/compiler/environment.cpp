#include "compiler/environment.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "compiler/desktop_glsl.h"
#include "compiler/interface_variables.h"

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

struct FixedDeclaration {
  std::string_view name, text;
};

// Those that are the same in every pass. The entry points' helpers are here, ahead of the user's code, because that
// code may give the name of a built-in function to something else.
constexpr std::array kDeclarations = std::to_array<FixedDeclaration>({
    {"_fpOutput", "layout(location = 0) out vec4 _fpOutput;"},
    {"_fpFragColor", "vec4 _fpFragColor = vec4(0);"},
    {"_fpFragData", "vec4 _fpFragData[1] = vec4[](vec4(0));"},
    {"_fpFragDepth", "float _fpFragDepth = .5;"},
    {"_fpFrontFacing", "const bool _fpFrontFacing = true;"},
    {"_fpPointCoord", "const vec2 _fpPointCoord = vec2(0);"},
    {"_fpDepthRange", "const struct _fpRange { float near, far, diff; } _fpDepthRange = _fpRange(0., 1., 1.);"},
    {"_fpColor", "const vec4 _fpColor = vec4(1);"},
    {"_fpUnit", "vec2 _fpUnit = _fpFragCoord.xy / iResolution.xy;"},
    {"_fpTexCoord", "vec4 _fpTexCoord[1] = vec4[](vec4(_fpUnit, 0, 1));"},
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
    {"_fpForCanvas",
     "layout(constant_id = 2000) const bool _fpKeepsAlpha = false; layout(constant_id = 2001) const bool _fpClamps = "
     "false; vec4 _fpForCanvas(vec4 color) { color.a = mix(1., color.a, _fpKeepsAlpha); "
     "return _fpClamps ? clamp(color, 0., 1.) : color; }"},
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

// See flatten_1d_samplers().
constexpr std::array kRowReaders = std::to_array<FixedDeclaration>({
    {"texture",
     "vec4 {0}(sampler2D s, float x) {{ return textureLod(s, vec2(x, .5), 0.); }}"
     "vec4 {0}(sampler2D s, float x, float bias) {{ return {0}(s, x); }}"},
    {"textureLod", "vec4 {}(sampler2D s, float x, float level) {{ return textureLod(s, vec2(x, .5), 0.); }}"},
    {"texelFetch", "vec4 {}(sampler2D s, int x, int level) {{ return texelFetch(s, ivec2(x, 0), 0); }}"},
    {"textureSize", "int {}(sampler2D s, int level) {{ return textureSize(s, 0).x; }}"},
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

bool site_declares(std::string_view name) {
  return is_one_of(name, {"outColor", "shadertoy_out_color", "st_assert", "iChannelTime", "iChannelResolution", "iCh0",
                          "iCh1", "iCh2", "iCh3", "unViewport", "unCorners", "_fpOutput"});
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

std::string parameter_type(const Parameter& parameter) {
  if (parameter.kind == Parameter::Kind::boolean || parameter.kind == Parameter::Kind::event) return "bool";
  const bool integer = parameter.kind == Parameter::Kind::integer;
  if (parameter.components == 1) return integer ? "int" : "float";
  return fmt::format("{}vec{}", integer ? "i" : "", parameter.components);
}

std::string parameter_value(std::size_t index) { return fmt::format("_fpParameters[{}]", index); }

std::string binding_of(int channel) {
  return fmt::format("layout(binding = {}) uniform", kFirstChannelBinding + channel);
}

Environment::Environment(const Scene& scene, const Pass& pass, const Vocabulary& vocabulary, const Tokens& tokens) {
  Names given;
  for (const Parameter& parameter : scene.parameters) given.insert(parameter.name);
  for (const Channel& channel : pass.channels) given.insert(channel.name);
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at] == "(" && given.contains(tokens[at - 1].text)) called_.insert(tokens[at - 1].text);
  }
  if (given.contains("texture")) called_.insert("texture");  // as texture2D() is about to be called

  provide("_fpFragCoord", fmt::format("vec4 _fpFragCoord = vec4({}, .5, 1);", kFragCoord));
  for (const FixedDeclaration& declaration : kDeclarations) {
    provide(std::string(declaration.name), std::string(declaration.text));
  }
  provide_channels(scene, pass);
  if (vocabulary.hides_shadertoy_names) hidden_entries_ = entries_.size();
  for (const auto& [function, text] : kRowReaders) {
    const std::string name = fmt::format("{}{}", kRowReaderPrefix, function);
    provide(name, fmt::format(fmt::runtime(text), name));
  }
  Names declared;
  for (const InterfaceVariable& variable : find_interface_variables(tokens)) declared.insert(variable.name.text);
  std::ranges::copy(vocabulary.declarations, std::back_inserter(entries_));
  for (int i = 0; i < std::ssize(pass.channels); ++i) {
    if (declared.contains(pass.channels[i].name)) continue;
    const std::string name = spelling_of(pass.channels[i].name);
    if (!name.empty() && !names().contains(name))
      provide(name, fmt::format("{} {} {};", binding_of(i), sampler_type(scene, pass, i), name));
  }
  for (std::size_t i = 0; i < scene.parameters.size(); ++i) {
    const Parameter& parameter = scene.parameters[i];
    if (declared.contains(parameter.name)) continue;
    const std::string name = spelling_of(parameter.name);
    provide(name, fmt::format("{0} {1} = {0}({2});", parameter_type(parameter), name, parameter_value(i)));
  }
}

std::string Environment::spelling_of(std::string_view name) const {
  return called_.contains(name) || hidden_names().contains(name) ? fmt::format("{}{}", kRenamedPrefix, name)
                                                                 : unreserved(name);
}

void Environment::provide(std::string name, std::string declaration) {
  entries_.push_back({std::move(name), std::move(declaration)});
}

void Environment::provide_channels(const Scene& scene, const Pass& pass) {
  for (int i = 0; i < kMaxChannels; ++i) {
    provide(fmt::format("iChannel{}", i),
            fmt::format("{} {} iChannel{};", binding_of(i), sampler_type(scene, pass, i), i));
  }
  for (int i = 0; i < 4; ++i) {
    provide(fmt::format("iCh{}", i),
            fmt::format("_fpChannel iCh{0} = _fpChannel(_fpChannels[{0}].xyz, _fpChannels[{0}].w, {1:d});", i,
                        is_bound(pass, i)));
  }
}

Names Environment::names_of_first(std::size_t count) const {
  Names names;
  for (const BlockMember& member : kBlockMembers) names.insert(member.name);
  for (const Declaration& entry : std::span(entries_).first(count)) names.insert(entry.name);
  return names;
}

Names Environment::names() const { return names_of_first(entries_.size()); }
Names Environment::hidden_names() const { return hidden_entries_ == 0 ? Names() : names_of_first(hidden_entries_); }

std::string Environment::declare(Names& used, PassCode& code, Host host) const {
  std::string text;
  std::for_each(entries_.rbegin(), entries_.rend(), [&](const Declaration& entry) {
    if (!used.contains(entry.name) || (host == Host::site && site_declares(entry.name))) return;
    collect_names(entry.text, used, code);
    text.insert(0, entry.text + '\n');
  });
  return host == Host::site ? text : declare_block(used) + text;
}

}  // namespace fragplay::compiler
