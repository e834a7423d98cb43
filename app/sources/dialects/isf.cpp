// The Interactive Shader Format.
#include <fmt/format.h>

#include "compiler/interface_variables.h"
#include "demo/formula.h"
#include "sources/dialects/isf_header.h"
#include "sources/dialects/isf_vertex_code.h"
#include "sources/dialects/transition.h"
#include "sources/dialects/wiring.h"
#include "sources/parameters.h"

namespace fragplay::sources {
namespace {

std::vector<compiler::Declaration> isf_declarations() {
  return {
      {"RENDERSIZE", "vec2 RENDERSIZE = iResolution.xy;"},
      {"TIME", "float TIME = iTime;"},
      {"TIMEDELTA", "float TIMEDELTA = iFrame == 0 ? 0. : iTimeDelta;"},
      {"FRAMEINDEX", "int FRAMEINDEX = iFrame;"},
      {"DATE", "vec4 DATE = iDate + vec4(0, 1, 0, 0);"},
      {"PASSINDEX", "int PASSINDEX = 0;"},
      {"isf_FragNormCoord", "vec2 isf_FragNormCoord = _fpUnit;"},
      {"vv_FragNormCoord", "vec2 vv_FragNormCoord = _fpUnit;"},
      {"isf_vertShaderInit", "void isf_vertShaderInit() {}"},
      {"vv_vertShaderInit", "void vv_vertShaderInit() {}"},
      {"IMG_SIZE", "vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }"},
      // There are no mipmaps, so a bias changes nothing.
      {"IMG_NORM_PIXEL",
       "vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at) { return textureLod(image, at, 0.); }"
       "vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at, float bias) { return textureLod(image, at, 0.); }"},
      {"IMG_PIXEL",
       "vec4 IMG_PIXEL(sampler2D image, vec2 at) { return textureLod(image, at / IMG_SIZE(image), 0.); }"
       "vec4 IMG_PIXEL(sampler2D image, vec2 at, float bias) { return IMG_PIXEL(image, at); }"},
      {"IMG_THIS_PIXEL", "vec4 IMG_THIS_PIXEL(sampler2D image) { return textureLod(image, _fpUnit, 0.); }"},
      {"IMG_THIS_NORM_PIXEL", "vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return IMG_THIS_PIXEL(image); }"},
  };
}

compiler::Vocabulary adapt_isf(const Scene& /*scene*/, const Pass& pass, compiler::PassCode& code) {
  compiler::Vocabulary vocabulary{.declarations = isf_declarations(), .hides_shadertoy_names = true};
  for (const compiler::Declaration& declaration : vocabulary.declarations)
    vocabulary.values.emplace(declaration.name, declaration.name);
  for (std::size_t number = 0; number < pass.channels.size(); ++number) {
    const auto add = [&](std::string_view type, std::string_view suffix, const std::string& value) {
      const std::string name = fmt::format("_{}_{}", pass.channels[number].name, suffix);
      vocabulary.declarations.push_back({name, fmt::format("{} {} = {};", type, name, value)});
    };
    add("vec2", "imgSize", fmt::format("_fpChannels[{}].xy", number));
    add("vec4", "imgRect", "vec4(0, 0, 1, 1)");
    add("bool", "flip", "false");
  }
  if (has_vertex_code(code.tokens)) {
    for (const compiler::InterfaceVariable& variable : compiler::find_interface_variables(code.tokens)) {
      if (variable.role != compiler::InterfaceVariable::Role::uniform)
        vocabulary.values.emplace(variable.name.text, "0");
    }
    vocabulary.output = "_fpFragColor";
  }
  return vocabulary;
}

class IsfWiring {
 public:
  explicit IsfWiring(const Reading& reading)
      : reading_(reading),
        scene_(reading.project.scene),
        header_(read_isf_header(reading.project.files[reading.file].text)) {}

  void run() {
    scene_.credits = header_.credits;
    add_parameters();
    const std::size_t code = with_vertex_code(reading_);
    names_ = reading_.loader.names_in(code);
    for (const IsfPass& pass : header_.passes) add_target(pass);
    for (std::size_t index = 0; index < header_.passes.size(); ++index) add_drawing(index, code);
  }

 private:
  struct Target {
    int buffer;
    bool has_content;  // at this point of a frame
  };

  [[nodiscard]] bool has_image(std::string_view name) const {
    return std::ranges::contains(header_.images, name, &IsfImage::name);
  }

  [[nodiscard]] bool is_used(const std::string& name) const {
    return names_.contains(name) ||
           std::ranges::any_of(std::array{"imgSize", "imgRect", "flip"}, [&](const char* suffix) {
             return names_.contains(fmt::format("_{}_{}", name, suffix));
           });
  }

  void add_parameters() {
    const bool is_transition = has_image(kStartImage) && has_image(kEndImage);
    const Parameter progress = transition_progress();
    for (const Parameter& parameter : header_.parameters) {
      add_parameter(scene_, is_transition && parameter.name == progress.name ? progress : parameter);
    }
  }

  void add_target(const IsfPass& pass) {
    if (pass.target.name.empty()) return;
    check_formulas(pass.target, scene_.parameters);
    const auto [entry, is_new] = targets_.try_emplace(pass.target.name);
    if (is_new) entry->second.buffer = add_buffer(scene_, pass.target);
    entry->second.has_content |= pass.is_persistent;
  }

  // What a buffer that is not kept holds before it is drawn.
  int empty_buffer() {
    if (!empty_buffer_) empty_buffer_ = add_buffer(scene_, {"(empty)", Size{1, 1}});
    return *empty_buffer_;
  }

  Channel input_for(const IsfImage& image) {
    if (image.kind == IsfImage::Kind::wave) return music_input(image.name, Signal::wave);
    if (image.kind == IsfImage::Kind::spectrum) return music_input(image.name, Signal::levels);
    Channel input = picture_input(image.name, kLinearClamped);
    if (image.kind == IsfImage::Kind::picture)
      return image.paths.empty() ? input : with_file(scene_, input, image.paths.front());
    Media cube{.kind = MediaKind::cubemap};
    for (std::size_t face = 0; face < 6; ++face)
      cube.paths.push_back(face < image.paths.size() ? local_path(image.paths[face], "") : image.name);
    input.flip = false;
    feed_channel(scene_, input, std::move(cube));
    return input;
  }

  std::vector<Channel> inputs() {
    std::vector<Channel> channels;
    for (const IsfImage& image : header_.images) {
      if (channels.size() > kMaxChannels) break;  // The pass is refused below.
      if (is_used(image.name) && !targets_.contains(image.name)) channels.push_back(input_for(image));
    }
    for (const auto& [name, target] : targets_) {
      if (is_used(name)) channels.push_back(buffer_input(name, target.has_content ? target.buffer : empty_buffer()));
    }
    if (channels.size() > kMaxChannels)
      throw Error("", fmt::format("is past the limit of {} images", kMaxChannels), "use fewer");
    return channels;
  }

  void add_drawing(std::size_t index, std::size_t code) {
    const std::string& target = header_.passes[index].target.name;
    const bool is_last = index + 1 == header_.passes.size();
    if (target.empty() && !is_last) return;  // The next pass would cover it.
    Pass pass{PassKind::image, "Image", 0, inputs()};
    if (!target.empty()) {
      pass = {PassKind::buffer, target, targets_[target].buffer, pass.channels};
      targets_[target].has_content = true;
    }
    const std::size_t file =
        index == 0 ? code
                   : add_wrapper(reading_, reading_.project.files[reading_.file].name,
                                 fmt::format("int PASSINDEX = {};\n#include \"shader\"\n", index), {{"shader", code}});
    const int buffer = pass.buffer;
    add_pass(reading_.project, std::move(pass), file);
    if (is_last && !target.empty()) add_copying_pass(reading_, buffer);
  }

  const Reading& reading_;
  Scene& scene_;
  IsfHeader header_;
  std::set<std::string> names_;
  std::map<std::string, Target> targets_;
  std::optional<int> empty_buffer_;
};

}  // namespace

const Dialect kIsf{{"isf", "", {}, adapt_isf},
                   [](const ShaderText& text) { return has_isf_header(text.text()); },
                   [](const Reading& reading) { IsfWiring(reading).run(); }};

}  // namespace fragplay::sources
