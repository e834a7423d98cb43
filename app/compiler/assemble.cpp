#include "compiler/assemble.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/code_limits.h"
#include "compiler/declarations.h"
#include "compiler/desktop_glsl.h"
#include "compiler/environment.h"
#include "compiler/fold_constants.h"
#include "compiler/samplers.h"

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

std::string channel_name(int channel) { return fmt::format("iChannel{}", channel); }

Vocabulary adapted(const Project& project, const Pass& pass, std::size_t file, PassCode& code) {
  check_code_limits(code.tokens);
  drop_precision(code.tokens);
  const Language& language = project.language_of(file);
  return language.adapt ? language.adapt(project.scene, pass, code) : Vocabulary();
}

EntryPoint entry_point_of(PassKind kind) {
  if (kind == PassKind::sound) return {"mainSound", "vec2 mainSound(int samp, float time)"};
  if (kind != PassKind::cubemap) {
    return {"mainImage", "void mainImage(out vec4 fragColor, vec2 fragCoord)",
            fmt::format("mainImage(_fpResult, {});", kFragCoord)};
  }
  return {"mainCubemap", "void mainCubemap(out vec4 fragColor, vec2 fragCoord, vec3 rayOri, vec3 rayDir)",
          fmt::format("mainCubemap(_fpResult, {0}, vec3(0), _fpRay({0}));", kFragCoord)};
}

class SourceAssembler {
 public:
  SourceAssembler(const Project& project, const Pass& pass, std::size_t file, PassCode& code)
      : project_(project),
        pass_(pass),
        file_(project.files[file]),
        code_(code),
        vocabulary_(adapted(project, pass, file, code)),
        entry_point_(pass_.kind != PassKind::sound && vocabulary_.entry_point ? *vocabulary_.entry_point
                                                                              : entry_point_of(pass_.kind)),
        environment_(project.scene, pass_, vocabulary_, code.tokens),
        samplers_(project.scene, pass_, code.lines) {}

  std::vector<FreeUniform> free_uniforms() {
    std::vector<FreeUniform> found;
    for (const InterfaceVariable& variable : find_interface_variables(code_.tokens)) {
      const std::string_view name = variable.name.text;
      const bool is_plain =
          variable.role == InterfaceVariable::Role::uniform && !variable.is_array && is_used(variable);
      const bool has_channel = vocabulary_.channels.contains(name) || environment_.names().contains(name) ||
                               std::ranges::contains(pass_.channels, name, &Channel::name);
      if (!is_plain || has_channel || !value_for(name).empty() ||
          std::ranges::contains(found, name, &FreeUniform::name))
        continue;
      found.push_back({std::string(variable.type.text), std::string(name)});
      for (const Token& token : variable.initialiser) found.back().initialiser += token.text;
    }
    return found;
  }

  bool is_plain_shadertoy() const {
    const bool has_own_entry = pass_.kind != PassKind::sound && (vocabulary_.entry_point || has_main(code_.tokens));
    if (has_own_entry || vocabulary_.hides_shadertoy_names || rounds_to_bytes()) return false;
    Names given;
    for (const Declaration& declaration : vocabulary_.declarations) given.insert(declaration.name);
    for (const auto& [name, other] : vocabulary_.aliases) given.insert(name);
    for (const Channel& channel : pass_.channels) given.insert(channel.name);
    for (const Parameter& parameter : project_.scene.parameters) {
      if (parameter.is_animated()) given.insert(parameter.name);
    }
    const auto is_fed = [&](const InterfaceVariable& variable) {
      const std::string_view name = variable.name.text;
      return std::ranges::contains(project_.scene.parameters, name, &Parameter::name) ||
             project_.uniforms.contains(name) || vocabulary_.values.contains(name) ||
             vocabulary_.channels.contains(name);
    };
    return std::ranges::none_of(code_.tokens, [&](const Token& token) { return given.contains(token.text); }) &&
           std::ranges::none_of(find_interface_variables(code_.tokens), is_fed);
  }

  // A browser zeroes variables and folds constants by itself.
  Shader run(Host host) {
    const bool for_vulkan = host == Host::vulkan;
    mend_sound_calls(code_.tokens);
    flatten_1d_samplers(code_);
    saturate_long_integers(code_.tokens);
    if (for_vulkan) close_loop_scopes(code_.tokens);
    find_entry_point();
    rename_clashes(code_, environment_.clashes());
    replace_interface_variables(code_, [this](const InterfaceVariable& variable) { return decide(variable); });
    if (for_vulkan) code_.tokens = complete_declarations(code_.tokens, code_.spellings);
    replace_names();

    const bool is_picture = pass_.kind == PassKind::image || pass_.kind == PassKind::buffer;
    if (for_vulkan) {
      shader_.main = write_main();
    } else if (is_picture) {
      shader_.main = write_colour(host);
    }
    collect_names(shader_.main, names_, code_);
    shader_.prologue = environment_.declare(names_, code_, host) + prototype_;
    if (project_.unfed != Unfed::black) list_unfed_channels();
    if (for_vulkan) code_.tokens = fold_constants(code_.tokens, code_.spellings);
    return std::move(shader_);
  }

 private:
  [[nodiscard]] Token token_at(std::size_t at) const { return at < code_.tokens.size() ? code_.tokens[at] : Token{}; }

  void find_entry_point() {
    has_main_ = pass_.kind != PassKind::sound && has_main(code_.tokens);
    if (has_main_) return;
    const auto& [name, signature, call] = entry_point_;
    const std::vector<std::size_t> declarations = find_function(code_.tokens, name);
    if (declarations.empty()) {
      throw SourceFault{0, fmt::format("there is no {} function", name), fmt::format("define {}", signature)};
    }
    shader_.sound_takes_sample = std::ranges::any_of(declarations, [&](std::size_t at) {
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
    const std::string_view name = original_name(spelled);
    if (name == "gl_FragCoord") redefine_frag_coord(variable);
    // Vertex code that runs ahead of main() declares its varyings too.
    const bool is_repeated = !variable.is_member && !declared_.insert(spelled).second;
    if (name.starts_with("gl_") || is_repeated) return {.dropped = true};
    if (variable.role == InterfaceVariable::Role::output) {
      const bool is_first = variable.location() == "0" && !has_first_output_;
      if (is_first) has_first_output_ = true;
      if (output_.empty() || is_first) output_ = as_vec4(variable);
      return {};
    }
    if (variable.type.text.contains("sampler")) return bind_sampler(variable, name);
    if (original_name(variable.type.text).contains("image")) return refuse_if_used(variable, name);
    if (!vocabulary_.hides_shadertoy_names && (name == "iChannelTime" || name == "iChannelResolution")) {
      new_names_[spelled] = name;
      return {.dropped = true};
    }
    std::string value = variable.is_array ? "" : value_for(name);
    const bool has_value = !value.empty() || !variable.initialiser.empty() || vocabulary_.values.contains(name);
    if (!has_value || is_unset(name)) note_unfed(variable, name);
    collect_names(value, names_, code_);
    return {.value = std::move(value)};
  }

  void redefine_frag_coord(const InterfaceVariable& variable) {
    const std::string_view y =
        variable.has_qualifier("origin_upper_left") ? "iResolution.y - _fpFragCoord.y" : "_fpFragCoord.y";
    const std::string_view shift = variable.has_qualifier("pixel_center_integer") ? ".5" : "0.";
    if (new_names_.try_emplace("gl_FragCoord", "_fpOwnCoord").second)
      environment_.provide("_fpOwnCoord",
                           fmt::format("vec4 _fpOwnCoord = vec4(vec2(_fpFragCoord.x, {}) - {}, .5, 1);", y, shift));
  }

  Replacement bind_sampler(const InterfaceVariable& variable, std::string_view name) {
    if (!is_used(variable)) return {.dropped = true};
    int otherwise = has_main_ ? -1 : 0;  // In the browser, a sampler that nobody sets reads the first texture unit.
    if (const auto fixed = vocabulary_.channels.find(name); fixed != vocabulary_.channels.end())
      otherwise = fixed->second;
    for (int channel = 0; channel < kMaxChannels; ++channel) {
      if (name == channel_name(channel)) otherwise = channel;
    }
    const auto [channel, is_fed] = samplers_.bind(variable, otherwise);
    if (!is_fed && project_.unfed == Unfed::black) note_unfed(variable, name);
    return {.qualifiers = binding_of(channel)};
  }

  Replacement refuse_if_used(const InterfaceVariable& variable, std::string_view name) {
    if (!is_used(variable)) return {.dropped = true};
    throw SourceFault{variable.name.line, fmt::format("'{}' is a storage image that nothing supplies", name),
                      "keep the data in a buffer pass, or in Bonzomatic's computeTex"};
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
    for (const auto* values : {&project_.uniforms, &vocabulary_.values}) {
      if (const auto found = values->find(name); found != values->end()) return found->second;
    }
    const auto* known = std::ranges::find(kShadertoyInputs, name, &KnownInput::name);
    if (known != kShadertoyInputs.end() && !vocabulary_.hides_shadertoy_names) return std::string(known->value);
    return {};
  }

  [[nodiscard]] bool is_unset(std::string_view name) const {
    const auto& parameters = project_.scene.parameters;
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return project_.unset_parameters.contains(name) && found != parameters.end() && found->value == Vec4{};
  }

  void list_unfed_channels() {
    for (int channel = 0; channel < kMaxChannels; ++channel) {
      const std::string own_name = channel < std::ssize(pass_.channels) ? pass_.channels[channel].name : "";
      for (const std::string& name : {environment_.spelling_of(own_name), channel_name(channel)}) {
        if (!names_.contains(name)) continue;
        const auto use = std::ranges::find(code_.tokens, name, &Token::text);
        samplers_.note_use(channel, use == code_.tokens.end() ? 0 : use->line, file_.name);
      }
    }
    shader_.unfed = samplers_.unfed();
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
    const std::string remedy = variable.type.text.contains("sampler")
                                   ? fmt::format("; --set {}=FILE gives it a picture", name)
                               : is_unset(name) ? fmt::format("; --set {}=VALUE sets it", name)
                                                : "";
    shader_.notices.push_back(
        fmt::format("{}: nothing sets '{}', so it reads zero{}", code_.lines.place(variable.name.line), name, remedy));
  }

  // iCh0.sampler
  [[nodiscard]] bool starts_sampler_of_struct(std::size_t at) const {
    const std::string_view name = token_at(at).text;
    return is_one_of(name, {"iCh0", "iCh1", "iCh2", "iCh3"}) && token_at(at + 1) == "." &&
           token_at(at + 2) == "_fpUsersampler";
  }

  void replace_names() {
    for (const std::string_view name : kReplacedBuiltIns)
      new_names_.try_emplace(name, code_.spellings.keep(replacement_of(name)));
    for (const auto& [name, other] : vocabulary_.aliases) new_names_[name] = code_.spellings.keep(other);
    Tokens& tokens = code_.tokens;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      Token token = tokens[at];
      if (token.is_name()) {
        if (starts_sampler_of_struct(at)) {
          token.text = "iChannel0";  // as on the site, where nothing sets it
          at += 2;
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
          kFragCoord, kSoundBlockSide, shader_.sound_takes_sample ? "iSampleOffset + _fpSample, " : "");
    }
    return fmt::format("void main() {{ {} }}\n", write_colour(Host::vulkan));
  }

  [[nodiscard]] bool rounds_to_bytes() const {
    return vocabulary_.rounds_to_bytes ||
           (pass_.kind == PassKind::buffer && project_.scene.buffers[pass_.buffer].holds_bytes);
  }

  [[nodiscard]] std::string write_colour(Host host) const {
    std::string call = "vec4 _fpResult = vec4(0); " + entry_point_.call;
    std::string color = "_fpResult";
    if (has_main_) {
      call = fmt::format("{}main();", kRenamedPrefix);
      color = !output_.empty() ? output_ : names_.contains("_fpFragData") ? "_fpFragData[0]" : "_fpFragColor";
      color = fmt::format(fmt::runtime(vocabulary_.output), color);
    }
    if (rounds_to_bytes()) color = fmt::format("_fpAsBytes({})", color);
    if (pass_.kind == PassKind::image && host == Host::vulkan) {
      if (names_.contains("st_assert") || names_.contains("shadertoy_out_color")) {
        color = fmt::format("_fpAsserted({})", color);
      }
      color = fmt::format("_fpForCanvas({})", color);
    }
    return fmt::format("{} _fpOutput = {};", call, color);
  }

  const Project& project_;
  const Pass& pass_;
  const SourceFile& file_;
  PassCode& code_;
  Vocabulary vocabulary_;
  EntryPoint entry_point_;
  Environment environment_;
  SamplerBinder samplers_;
  Shader shader_;
  Names names_;     // every name in the code
  Names declared_;  // its interface variables
  std::unordered_map<std::string_view, std::string_view> new_names_;
  std::unordered_map<std::string_view, int> mentions_;
  std::string prototype_;
  std::string output_;  // the shader's own `out` variable, as a vec4
  bool has_main_ = false;
  bool has_first_output_ = false;  // at location 0
};

}  // namespace

Shader assemble(const Project& project, std::size_t pass, PassCode& code) {
  return SourceAssembler(project, project.scene.passes[pass], project.pass_files[pass], code).run(Host::vulkan);
}

Shader assemble_for_site(const Project& project, std::size_t pass, PassCode& code) {
  return SourceAssembler(project, project.scene.passes[pass], project.pass_files[pass], code).run(Host::site);
}

bool is_plain_shadertoy(const Project& project, std::size_t pass) {
  PassCode code;  // of its own, since a dialect may rewrite the tokens
  preprocess(project, project.pass_files[pass], project.scene.passes[pass].kind, code);
  return SourceAssembler(project, project.scene.passes[pass], project.pass_files[pass], code).is_plain_shadertoy();
}

std::vector<FreeUniform> find_free_uniforms(const Project& project, const Pass& pass, std::size_t file) {
  PassCode code;
  try {
    preprocess(project, file, pass.kind, code);
    return SourceAssembler(project, pass, file, code).free_uniforms();
  } catch (const SourceFault&) {
    return {};
  }
}

}  // namespace fragplay::compiler
