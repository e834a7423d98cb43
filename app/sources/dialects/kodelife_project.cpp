// A .klproj file is one zlib stream of XML.
#include <fmt/format.h>
#include <libdeflate.h>

#include <cmath>
#include <memory>
#include <pugixml.hpp>

#include "base/limits.h"
#include "sources/dialects/kodelife.h"
#include "sources/parameters.h"

namespace fragplay::sources {
namespace {

using Node = pugi::xml_node;

std::string text_at(Node node, const char* path) { return node.first_element_by_path(path).text().get(); }

float number_at(Node node, const char* path, float otherwise = 0) {
  const float number = node.first_element_by_path(path).text().as_float(otherwise);
  return std::isfinite(number) ? number : otherwise;
}

bool is_enabled(Node node) { return number_at(node, "properties/enabled", 1) != 0; }

Node stage_of(Node pass, const char* type) {
  return pass.child("stages").find_child_by_attribute("stage", "type", type);
}

[[noreturn]] void refuse(const std::string& cause) {
  throw Error("", cause, "fragplay plays GLSL fragment shaders that cover the whole picture");
}

Sampler sampler_of(Node param) {
  const std::string wrap = text_at(param, "samplerState/wrapS");
  return {text_at(param, "samplerState/magFilter") == "NEAREST"      ? Filter::nearest
          : text_at(param, "samplerState/minFilter").contains("MIP") ? Filter::mipmap
                                                                     : Filter::linear,
          wrap.contains("MIRROR") ? Wrap::mirror
          : wrap == "REPEAT"      ? Wrap::repeat
                                  : Wrap::clamp};
}

std::string clock_of(Node param) {
  const float speed = number_at(param, "speed", 1) * (number_at(param, "direction", 1) > 0 ? 1.0F : -1.0F);
  const float start = number_at(param, "loopStart");
  const float length = number_at(param, "loopEnd") - start;
  const std::string time = speed == 1 ? "iTime" : fmt::format("iTime * {:#}", speed);
  return number_at(param, "loop") != 0 && length > 0 ? fmt::format("{:#} + mod({}, {:#})", start, time, length) : time;
}

// GLSL for it. Empty if it is not of such a type.
std::string value_of(Node param) {
  static const std::map<std::string, std::string, std::less<>> kPlain{{"FRAME_RESOLUTION", "vec4(iResolution, 1)"},
                                                                      {"FRAME_DELTA", "1000. * iTimeDelta"},
                                                                      {"FRAME_NUMBER", "iFrame"},
                                                                      {"DATE", "iDate"},
                                                                      {"AUDIO_SAMPLE_RATE", "iSampleRate"}};
  const std::string_view type = param.attribute("type").value();
  if (const auto plain = kPlain.find(type); plain != kPlain.end()) return plain->second;
  if (type == "CLOCK") return clock_of(param);
  if (type == "INPUT_MOUSE_SIMPLE") {
    return fmt::format("{}{}", number_at(param, "variant") == 1 ? "iMouse" : "vec4(_fpHover, 0, 0)",
                       number_at(param, "normalize") != 0 ? " / iResolution.xyxy" : "");
  }
  if (type != "AUDIO_SPECTRUM_SPLIT") return {};
  return kodelife_bands({number_at(param, "split/x"), number_at(param, "split/y")},
                        {number_at(param, "scale/x"), number_at(param, "scale/y"), number_at(param, "scale/z")});
}

// Whether it puts vertices anywhere but where the template's does.
bool moves_vertices(std::string_view vertex_code) {
  const ShaderText text(vertex_code);
  bool in_position = false;
  for (const compiler::Token& token : text.tokens()) {
    if (in_position && token.is_name() && !compiler::is_one_of(token.text, {"a_position", "mvp", "vec4"})) return true;
    in_position = token == "gl_Position" || (in_position && token != ";");
  }
  return false;
}

class KodeLifeReader {
 public:
  KodeLifeReader(const std::string& name, const FileObserver& on_read)
      : name_(name), on_read_(on_read), loader_(project_, on_read) {}

  Project read(Node root) {
    profile_ = root.attribute("a").value();
    if (!profile_.starts_with("GL") && !profile_.starts_with("ES")) {
      refuse(fmt::format("is written in {}", profile_.starts_with("DX") ? "HLSL"
                                             : profile_ == "MTL"        ? "Metal"
                                                                        : "an unknown language"));
    }
    document_ = root.child("document");
    project_.language = &kKodeLife.language;
    project_.unfed = Unfed::missing;
    project_.scene.credits = {.author = text_at(document_, "properties/author"),
                              .description = text_at(document_, "properties/comment")};
    std::ranges::copy_if(document_.child("passes").children("pass"), std::back_inserter(passes_), is_enabled);
    if (passes_.empty()) refuse("has no pass that is switched on");
    for (const Node pass : passes_) add_buffer(project_.scene, target_of(pass));
    for (std::size_t index = 0; index < passes_.size(); ++index) read_pass(static_cast<int>(index));
    show_last_pass();
    return std::move(project_);
  }

 private:
  [[nodiscard]] Reading reading(std::size_t file) { return {project_, loader_, file, no_path_, on_read_}; }
  [[nodiscard]] int last() const { return static_cast<int>(passes_.size()) - 1; }

  [[nodiscard]] const char* code_of(Node stage) const {
    return stage.child("shader").find_child_by_attribute("source", "profile", profile_.c_str()).text().get();
  }

  // The pass that a FRAME_PREV_PASS names, counting those that are switched off; else the one before `reader`, which
  // for the first is the last frame's last.
  [[nodiscard]] int pass_read_by(Node param, int reader) const {
    const int named = param.child("renderPassIndex").text().as_int(-1);
    for (int index = 0; const Node pass : document_.child("passes").children("pass")) {
      if (index++ == named && is_enabled(pass))
        return static_cast<int>(std::ranges::find(passes_, pass) - passes_.begin());
    }
    return reader > 0 ? reader - 1 : last();
  }

  [[nodiscard]] Buffer target_of(Node pass) const {
    const Node target = pass.first_element_by_path("properties/rendertarget");
    const std::string label = text_at(pass, "properties/label");
    Buffer buffer{.name = label.empty() ? "Pass" : label,
                  .holds_bytes = !text_at(target, "color/format").ends_with('F')};
    const std::string mode = text_at(target, "resolutionMode");
    if (mode == "PROJECT_HALF") {
      buffer.width = "$WIDTH / 2";
      buffer.height = "$HEIGHT / 2";
    } else if (mode == "CUSTOM") {
      const auto side = [&](const char* path) {
        return static_cast<int>(std::clamp<float>(number_at(target, path), 1, limits::kImageSide));
      };
      buffer.size = {side("size/x"), side("size/y")};
    }
    return buffer;
  }

  void read_pass(int index) {
    const Node node = passes_[index];
    Pass pass{PassKind::buffer, project_.scene.buffers[index].name, index};
    if (std::string_view(node.attribute("type").value()) == "COMPUTE")
      refuse(fmt::format("has a compute pass, '{}'", pass.name));
    if (number_at(node, "properties/primitiveIndex") != 0 || number_at(node, "properties/instanceCount") > 1 ||
        moves_vertices(code_of(stage_of(node, "VERTEX")))) {
      refuse(fmt::format("draws a mesh in its pass '{}'", pass.name));
    }
    const Node stage = stage_of(node, "FRAGMENT");
    const std::size_t file = loader_.add(fmt::format("{} ({})", name_, pass.name), code_of(stage), {});

    std::map<std::string, Node> params;
    for (const Node owner : {document_, node, stage}) {
      for (const Node param : owner.child("params").children("param")) params[text_at(param, "variableName")] = param;
    }
    const ShaderText text(project_.files[file].text);
    std::map<std::string_view, int> mentions;
    for (const compiler::Token& token : text.tokens()) ++mentions[token.text];
    for (const auto& [name, param] : params) {
      if (mentions[name] > 1) bind(name, param, pass, file);  // The first mention only declares it.
    }
    wire_free_uniforms(reading(file), pass, file);
    add_pass(project_, std::move(pass), file);
  }

  void bind(const std::string& name, Node param, Pass& pass, std::size_t file) {
    const std::string_view type = param.attribute("type").value();
    if (const std::string value = value_of(param); !value.empty()) project_.uniforms.emplace(name, value);
    if (type.starts_with("CONSTANT_FLOAT") || type.starts_with("CONSTANT_INT")) add_constant(name, param);
    const Channel input = input_for(name, param, pass.buffer);
    if (!input.name.empty() && !std::ranges::contains(pass.channels, input.name, &Channel::name))
      add_input(reading(file), pass, file, input);
  }

  void add_constant(const std::string& name, Node param) {
    const std::string_view type = param.attribute("type").value();
    Parameter parameter{.name = name,
                        .kind = type.contains("INT") ? Parameter::Kind::integer : Parameter::Kind::real,
                        .components = std::clamp(type.back() - '0', 1, 4)};
    for (int i = 0; i < parameter.components; ++i) {
      const char axis = "xyzw"[i];
      parameter.value[i] =
          number_at(param, parameter.components == 1 ? "value" : fmt::format("value/{}", axis).c_str());
      parameter.minimum[i] = number_at(param, fmt::format("range/{}/x", axis).c_str());
      parameter.maximum[i] = number_at(param, fmt::format("range/{}/y", axis).c_str());
    }
    add_parameter(project_.scene, std::move(parameter));
  }

  // With no name if it needs no channel.
  Channel input_for(const std::string& name, Node param, int pass) {
    const std::string_view type = param.attribute("type").value();
    if (type == "AUDIO_SPECTRUM_SPLIT") return kodelife_spectrum_input();
    if (type == "AUDIO_SPECTRUM_FULL") return music_input(name, Signal::levels, sampler_of(param));
    if (type == "FRAME_PREV_FRAME") return buffer_input(name, last(), sampler_of(param));
    if (type == "FRAME_PREV_PASS") return buffer_input(name, pass_read_by(param, pass), sampler_of(param));
    if (type != "CONSTANT_TEXTURE_2D" && type != "NOISE") return {};
    const Channel picture{.sampler = sampler_of(param), .flip = number_at(param, "variant") != 0, .name = name};
    const std::string path = text_at(param, "path");
    return path.empty() ? picture : with_file(project_.scene, picture, path);
  }

  // It needs a buffer only if that is read, or is not of the picture's size.
  void show_last_pass() {
    Scene& scene = project_.scene;
    const auto reads_it = [this](const Pass& pass) {
      return std::ranges::any_of(pass.channels, [this](const Channel& input) {
        return input.kind == InputKind::buffer && input.index == last();
      });
    };
    if (scene.buffers.back().size || !scene.buffers.back().width.empty() ||
        std::ranges::any_of(scene.passes, reads_it)) {
      return add_copying_pass(reading(0), last());
    }
    scene.buffers.pop_back();
    scene.passes.back() = {PassKind::image, "Image", 0, scene.passes.back().channels};
  }

  const std::string& name_;
  const FileObserver& on_read_;
  const Path no_path_;
  Project project_;
  GlslLoader loader_;
  std::string profile_;
  Node document_;
  std::vector<Node> passes_;  // each writes the buffer of its own index
};

}  // namespace

std::optional<std::string> unpack_kodelife_project(ByteView bytes) {
  const bool starts_as_zlib =
      bytes.size() > 2 && bytes[0] == 0x78 && (bytes[1] == 0x01 || bytes[1] == 0x9c || bytes[1] == 0xda);
  if (!starts_as_zlib) return std::nullopt;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  const auto room = std::make_unique_for_overwrite<char[]>(limits::kTextFileBytes);
  std::size_t length = 0;
  const libdeflate_result result = libdeflate_zlib_decompress(inflater.get(), bytes.data(), bytes.size(), room.get(),
                                                              limits::kTextFileBytes, &length);
  if (result == LIBDEFLATE_SUCCESS) return std::string(room.get(), length);
  throw Error("",
              result == LIBDEFLATE_INSUFFICIENT_SPACE
                  ? fmt::format("unpacks past the limit of {} MiB of text", limits::kTextFileBytes / limits::kMiB)
                  : "is a damaged KodeLife project",
              "save it again in KodeLife");
}

Project read_kodelife_project(const std::string& xml, const std::string& name, const FileObserver& on_read) {
  pugi::xml_document document;
  if (!document.load_string(as_utf8(xml).c_str()) || !document.child("klxml")) {
    throw Error(name, "is compressed, but is not a KodeLife project", "name a shader, a bundle or a project");
  }
  return KodeLifeReader(name, on_read).read(document.child("klxml"));
}

}  // namespace fragplay::sources
