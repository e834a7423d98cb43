#include "compiler/assemble.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "compiler/code_limits.h"
#include "compiler/declarations.h"
#include "compiler/environment.h"
#include "compiler/fold_constants.h"
#include "compiler/interface_variables.h"

namespace fragplay::compiler {
namespace {

struct KnownInput {
  std::string_view name, value;
};

// Vectors have four components here, so that they convert to whichever type the shader declares.
constexpr std::array kShadertoyInputs = std::to_array<KnownInput>({
    {"iResolution", "vec4(iResolution, 1)"},
    {"iTime", "iTime"},
    {"iGlobalTime", "iTime"},
    {"iTimeDelta", "iTimeDelta"},
    {"iFrameRate", "iFrameRate"},
    {"iFrame", "iFrame"},
    {"iMouse", "iMouse"},
    {"iDate", "iDate"},
    {"iSampleRate", "iSampleRate"},
});

// For a shader with its own main(): glslViewer's and The Book of Shaders', then GLSL Sandbox's.
constexpr std::array kPlainInputs = std::to_array<KnownInput>({
    {"u_time", "iTime"},
    {"u_delta", "iTimeDelta"},
    {"u_frame", "iFrame"},
    {"u_resolution", "vec4(iResolution, 1)"},
    {"u_mouse", "vec4(_fpHover, 0, 0)"},
    {"u_date", "iDate"},
    {"u_viewport", "vec4(0, 0, iResolution.xy)"},
    {"v_texcoord", "vec4(_fpFragCoord.xy / iResolution.xy, 0, 1)"},
    {"time", "iTime"},
    {"resolution", "vec4(iResolution, 1)"},
    {"mouse", "vec4(_fpHover / iResolution.xy, 0, 0)"},
    {"surfaceSize", "vec4(iResolution.xy / iResolution.y, 0, 0)"},
    {"surfacePosition", "vec4((_fpFragCoord.xy - .5 * iResolution.xy) / iResolution.y, 0, 0)"},
});

constexpr std::array<std::string_view, 7> kReplacedBuiltIns{
    "gl_FragCoord", "gl_FragColor", "gl_FragData", "gl_FragDepth", "gl_FrontFacing", "gl_PointCoord", "gl_DepthRange"};

std::string channel_name(int channel) { return fmt::format("iChannel{}", channel); }
std::string unbound_name(int channel) { return fmt::format("_fpUnbound{}", channel); }

class SourceAssembler {
 public:
  SourceAssembler(const Project& project, const Pass& pass, PassCode& code)
      : project_(project), pass_(pass), code_(code), environment_(project, pass, code.wants_keyboard) {}

  Shader run() {
    check_code_limits(code_.tokens);
    drop_precision(code_.tokens);
    mend_sound_calls(code_.tokens);
    find_entry_point();
    rename_clashes(code_, environment_.names());
    replace_interface_variables(code_, [this](const InterfaceVariable& variable) { return decide(variable); });
    code_.tokens = complete_declarations(code_.tokens, code_.spellings);
    if (project_.dialect == Dialect::launcher) adopt_launcher_names();
    replace_names();
    if (project_.unfed != Unfed::black) list_unfed_channels();
    code_.tokens = fold_constants(code_.tokens, code_.spellings);

    shader_.main = write_main();
    collect_names(shader_.main, names_, code_);
    shader_.prologue = environment_.declare(names_, code_) + prototype_;
    return std::move(shader_);
  }

 private:
  [[nodiscard]] Token token_at(std::size_t at) const { return at < code_.tokens.size() ? code_.tokens[at] : Token{}; }

  void find_entry_point() {
    const bool sound = pass_.kind == PassKind::sound;
    const bool cube = pass_.kind == PassKind::cubemap;
    const std::string_view name = sound ? "mainSound" : cube ? "mainCubemap" : "mainImage";
    const std::string_view signature =
        sound  ? "vec2 mainSound(int samp, float time)"
        : cube ? "void mainCubemap(out vec4 fragColor, vec2 fragCoord, vec3 rayOri, vec3 rayDir)"
               : "void mainImage(out vec4 fragColor, vec2 fragCoord)";
    std::vector<std::size_t> declarations;
    for (const std::size_t at : file_scope_declarations(code_.tokens)) {
      if (token_at(at + 1) != "(") continue;
      if (token_at(at) == name) declarations.push_back(at);
      if (token_at(at) == "main" && (token_at(at + 2) == ")" || token_at(at + 2) == "void")) has_main_ = !sound;
    }
    if (has_main_) return;
    if (declarations.empty()) {
      throw SourceFault{0, fmt::format("there is no {} function", name), fmt::format("define {}", signature)};
    }
    sound_takes_sample_ = std::ranges::any_of(declarations, [&](std::size_t at) {
      at += 2;  // to its first parameter
      while (token_at(at).is_name()) ++at;
      return token_at(at) == ",";
    });
    // The site declares the entry point first. Doing so only when it is needed allows other qualifiers otherwise.
    const auto first_use = std::ranges::find(code_.tokens, name, &Token::text) - code_.tokens.begin();
    if (static_cast<std::size_t>(first_use) < declarations.front()) prototype_ = fmt::format("{};\n", signature);
  }

  Replacement decide(const InterfaceVariable& variable) {
    const std::string_view spelled = variable.name.text;
    const std::string_view name = spelled.substr(spelled.starts_with(kRenamedPrefix) ? kRenamedPrefix.size() : 0);
    if (name.starts_with("gl_")) return {.dropped = true};
    if (variable.role == InterfaceVariable::Role::output) {
      if (output_.empty()) output_ = as_vec4(variable);
      return {};
    }
    if (variable.type.text.contains("sampler")) {
      if (is_used(variable)) new_names_[spelled] = code_.spellings.keep(sampler_for(variable, name));
      return {.dropped = true};
    }
    if (name == "iChannelTime" || name == "iChannelResolution") {
      new_names_[spelled] = name;
      return {.dropped = true};
    }
    std::string value = variable.is_array ? "" : value_for(name);
    if (value.empty() && !variable.has_initialiser) note_unfed(variable, name);
    collect_names(value, names_, code_);
    return {.value = std::move(value)};
  }

  static std::string as_vec4(const InterfaceVariable& output) {
    const std::string_view padding = output.type == "vec4"   ? ""
                                     : output.type == "vec3" ? ", 1"
                                     : output.type == "vec2" ? ", 0, 1"
                                                             : ", 0, 0, 1";
    return fmt::format("vec4({}{}{})", output.name.text, output.is_array ? "[0]" : "", padding);
  }

  [[nodiscard]] std::string value_for(std::string_view name) const {
    const auto& parameters = project_.scene.parameters;
    if (const auto found = std::ranges::find(parameters, name, &Parameter::name); found != parameters.end()) {
      return parameter_value(found - parameters.begin());
    }
    const auto* known = std::ranges::find(kShadertoyInputs, name, &KnownInput::name);
    if (known != kShadertoyInputs.end()) return std::string(known->value);
    if (!has_main_) return {};
    known = std::ranges::find(kPlainInputs, name, &KnownInput::name);
    if (known != kPlainInputs.end()) return std::string(known->value);
    if (constexpr std::string_view kSuffix = "Resolution"; name.ends_with(kSuffix)) {
      const auto sampler = sampler_channels().find(name.substr(0, name.size() - kSuffix.size()));
      if (sampler != sampler_channels().end()) return fmt::format("_fpChannels[{}]", sampler->second);
    }
    return {};
  }

  // The name that stands for a sampler that the shader declares.
  std::string sampler_for(const InterfaceVariable& variable, std::string_view name) {
    const std::string_view type = variable.type.text;
    if (variable.is_array || (type != "sampler2D" && type != "samplerCube" && type != "sampler3D")) {
      throw SourceFault{variable.name.line, fmt::format("fragplay has no input of the type of '{}'", name),
                        "use a sampler2D, samplerCube or sampler3D for each input"};
    }
    int channel = has_main_ ? -1 : 0;  // In the browser, a sampler that nobody sets reads the first texture unit.
    const auto known = sampler_channels().find(name);
    if (known != sampler_channels().end() && (has_main_ || name.starts_with("iChannel"))) channel = known->second;
    if (has_main_ && name == "backbuffer") stores_bytes_ = true;
    const bool fits = channel >= 0 && sampler_type(project_.scene, pass_, channel) == type;
    if (fits && is_bound(pass_, channel)) return channel_name(channel);

    std::string stands_for = fits ? channel_name(channel) : unbound_sampler(variable);
    if (project_.unfed == Unfed::black) {
      note_unfed(variable, name);
    } else {
      const MediaKind kind = type == "samplerCube" ? MediaKind::cubemap
                             : type == "sampler3D" ? MediaKind::volume
                                                   : MediaKind::image;
      add_unfed({std::string(name), code_.lines.place(variable.name.line), fits ? channel : spare_channels_[type], kind,
                 fits});
    }
    return stands_for;
  }

  void add_unfed(UnfedSampler sampler) {
    if (std::ranges::contains(shader_.unfed, sampler.channel, &UnfedSampler::channel)) return;
    shader_.unfed.push_back(std::move(sampler));
  }

  // Those that the code uses without declaring them.
  void list_unfed_channels() {
    for (int channel = 0; channel < kMaxChannels; ++channel) {
      const std::string name = channel_name(channel);
      if (is_bound(pass_, channel) || !names_.contains(name)) continue;
      const auto use = std::ranges::find(code_.tokens, name, &Token::text);
      if (use != code_.tokens.end()) add_unfed({name, code_.lines.place(use->line), channel});
    }
  }

  std::string unbound_sampler(const InterfaceVariable& variable) {
    if (const auto lent = spare_channels_.find(variable.type.text); lent != spare_channels_.end()) {
      return unbound_name(lent->second);
    }
    do {
      if (--spare_channel_ < 0) throw SourceFault{variable.name.line, "there is no channel left for this sampler"};
    } while (is_bound(pass_, spare_channel_));
    spare_channels_[variable.type.text] = spare_channel_;
    std::string name = unbound_name(spare_channel_);
    environment_.provide(name, fmt::format("layout(binding = {}) uniform {} {};", kFirstChannelBinding + spare_channel_,
                                           variable.type.text, name));
    return name;
  }

  bool is_used(const InterfaceVariable& variable) {
    if (mentions_.empty()) {
      for (const Token& token : code_.tokens) ++mentions_[token.text];
    }
    return mentions_[variable.name.text] > 1;
  }

  // On the site such a uniform is zero by design. A shader written for another host may be missing something.
  void note_unfed(const InterfaceVariable& variable, std::string_view name) {
    if (!has_main_ || !is_used(variable)) return;
    shader_.notices.push_back(
        fmt::format("{}: nothing sets '{}', so it reads zero{}", code_.lines.place(variable.name.line), name,
                    name.starts_with("u_tex") ? fmt::format("; --set {}=FILE gives it a picture", name) : ""));
  }

  // The launcher's uniforms are plain globals, which its shaders may write.
  void adopt_launcher_names() {
    for (const KnownInput& input : kShadertoyInputs) {
      const std::string_view type = input.name == "iResolution"                       ? "vec3"
                                    : input.name == "iFrame"                          ? "int"
                                    : input.name == "iMouse" || input.name == "iDate" ? "vec4"
                                                                                      : "float";
      const std::string copy = fmt::format("_fpCopy{}", input.name);
      environment_.provide(copy, fmt::format("{} {} = {};", type, copy, input.name));
      new_names_[input.name] = code_.spellings.keep(copy);
    }
  }

  // iCh0.sampler, and the launcher's iTextures[1] and iChannels[2]. Returns the channel and the tokens that name it.
  [[nodiscard]] std::pair<int, std::size_t> spelled_channel(std::size_t at) const {
    const Token token = token_at(at);
    if (token.text.size() == 4 && token.text.starts_with("iCh") && token_at(at + 2) == "_fpUsersampler") {
      if (token.text[3] >= '0' && token.text[3] <= '3' && token_at(at + 1) == ".") return {0, 3};
    }
    const bool launcher = project_.dialect == Dialect::launcher;
    if (token == "iKeyboard" && (launcher || code_.wants_keyboard)) {
      return {launcher ? kLauncherKeyboardChannel : kKeyboardChannel, 1};
    }
    if (!launcher || (token != "iTextures" && token != "iChannels")) return {0, 0};
    const std::string_view index = token_at(at + 2).text;
    if (token_at(at + 1) != "[" || index.size() != 1 || index < "0" || index > "3" || token_at(at + 3) != "]") {
      throw SourceFault{token.line, fmt::format("{} needs a number from 0 to 3 as its index", token.text)};
    }
    return {(token == "iTextures" ? kLauncherTextureChannel : kLauncherBufferChannel) + index[0] - '0', 4};
  }

  void replace_names() {
    for (const std::string_view name : kReplacedBuiltIns) {
      new_names_[name] = code_.spellings.keep(fmt::format("{}{}", kOwnPrefix, name.substr(3)));
    }
    Tokens& tokens = code_.tokens;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      Token token = tokens[at];
      if (token.is_name()) {
        if (const auto [channel, length] = spelled_channel(at); length > 0) {
          token.text = code_.spellings.keep(channel_name(channel));
          at += length - 1;
        } else if (const auto found = new_names_.find(token.text); found != new_names_.end()) {
          token.text = found->second;
        }
        names_.insert(token.text);
      }
      tokens[kept++] = token;
    }
    tokens.resize(kept);
  }

  [[nodiscard]] std::string write_main() const {
    if (pass_.kind == PassKind::sound) {
      return fmt::format(
          "void main() {{ ivec2 _fpAt = ivec2({}); int _fpSample = _fpAt.y * {} + _fpAt.x; _fpOutput = "
          "_fpEncodeSample(mainSound({}iTimeOffset + float(_fpSample) / iSampleRate)); }}\n",
          kFragCoord, kSoundBlockSide, sound_takes_sample_ ? "iSampleOffset + _fpSample, " : "");
    }
    std::string call = fmt::format("vec4 _fpColor = vec4(0); mainImage(_fpColor, {});", kFragCoord);
    std::string color = "_fpColor";
    if (has_main_) {
      call = fmt::format("{}main();", kRenamedPrefix);
      color = !output_.empty() ? output_ : names_.contains("_fpFragData") ? "_fpFragData[0]" : "_fpFragColor";
      if (stores_bytes_) color = fmt::format("_fpAsBytes({})", color);  // as the target that GLSL Sandbox feeds back
    } else if (pass_.kind == PassKind::cubemap) {
      call = fmt::format("vec4 _fpColor = vec4(0); mainCubemap(_fpColor, {0}, vec3(0), _fpRay({0}));", kFragCoord);
    }
    if (pass_.kind == PassKind::image) {
      if (names_.contains("st_assert") || names_.contains("shadertoy_out_color")) {
        color = fmt::format("_fpAsserted({})", color);
      }
      color = fmt::format("vec4({}.rgb, 1)", color);
    }
    return fmt::format("void main() {{ {} _fpOutput = {}; }}\n", call, color);
  }

  const Project& project_;
  const Pass& pass_;
  PassCode& code_;
  Environment environment_;
  Shader shader_;
  Names names_;  // every name in the code
  std::unordered_map<std::string_view, std::string_view> new_names_;
  std::map<std::string_view, int> spare_channels_;  // for samplers that nothing can feed, by their type
  int spare_channel_ = kMaxChannels;
  std::unordered_map<std::string_view, int> mentions_;
  std::string prototype_;
  std::string output_;  // the shader's own `out` variable, as a vec4
  bool has_main_ = false;
  bool sound_takes_sample_ = false;
  bool stores_bytes_ = false;
};

}  // namespace

Shader assemble(const Project& project, const Pass& pass, PassCode& code) {
  return SourceAssembler(project, pass, code).run();
}

}  // namespace fragplay::compiler
