#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "media/stock.h"
#include "sources/dialects/dialect.h"
#include "sources/project_builder.h"
#include "sources/readers.h"
#include "sources/site_ids.h"

namespace fragplay::sources {
namespace {

using Json = nlohmann::json;

constexpr const char* kSplitJson = "split it into smaller files";

[[noreturn]] void refuse_json(const std::string& cause) {
  throw Error("", cause, "export the shader from Shadertoy again");
}

bool is_surrogate_escape(std::string_view text, std::string_view third_digits) {
  return text.size() >= 6 && text.starts_with("\\u") && (text[2] | 0x20) == 'd' &&
         third_digits.find(text[3]) != text.npos;
}

// Mends half an emoji, which JavaScript writes and strict parsers refuse. Returns where the string at `at` closes.
std::size_t mend_string(std::string& text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] != '\\') continue;
    const std::string_view escape = std::string_view(text).substr(at);
    if (is_surrogate_escape(escape, "89abAB") && is_surrogate_escape(escape.substr(6), "cdefCDEF")) {
      at += 6;
    } else if (is_surrogate_escape(escape, "89abcdefABCDEF")) {
      text.replace(at + 2, 4, "fffd");
    }
    ++at;
  }
  return at;
}

// The position of the last character of the comment at `at`.
std::size_t skip_comment(const std::string& text, std::size_t at) {
  const bool block = text[at + 1] == '*';
  return std::min(block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at), text.size()) + (block ? 1 : 0);
}

}  // namespace

void prepare_json(std::string& text) {
  int depth = 0, values = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
      case '"': at = mend_string(text, at); break;
      case '/': at = skip_comment(text, at); break;
      case ']':
      case '}': --depth; break;
      case '[':
      case '{':
        if (++depth > limits::kJsonDepth) {
          throw Error("", fmt::format("nests past the limit of {} levels of JSON", limits::kJsonDepth),
                      "check that the file is not damaged");
        }
        [[fallthrough]];
      case ',':
        if (++values > limits::kJsonValues) {
          throw Error("", fmt::format("is past the limit of {} JSON values", limits::kJsonValues), kSplitJson);
        }
        break;
      default: break;
    }
  }
}

namespace {

Json parse_json(std::string text) {
  prepare_json(text);
  try {
    return Json::parse(text, nullptr, true, true);
  } catch (const Json::exception& error) {
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find("] ") + 2);
    refuse_json(
        fmt::format("is not valid JSON: {}", reason.substr(0, std::min<std::size_t>(reason.find("; last read"), 200))));
  }
}

const Json& field(const Json& object, const char* key) {
  static const Json kAbsent;
  const auto found = object.find(key);
  return found == object.end() ? kAbsent : *found;
}

// Exports disagree on which fields are strings, so numbers and booleans read as text. 257.0 is "257".
std::string text_field(const Json& object, const char* key) {
  const Json& value = field(object, key);
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  return value.is_string() ? value.get<std::string>() : value.is_number() || value.is_boolean() ? value.dump() : "";
}

std::string either_field(const Json& object, const char* api_key, const char* site_key) {
  return text_field(object, object.contains(api_key) ? api_key : site_key);
}

const Json& list_field(const Json& object, const char* key) {
  const Json& list = field(object, key);
  if (!list.is_array() && !list.is_null()) refuse_json(fmt::format("has a \"{}\" that is not a list", key));
  return list;
}

class ShaderReader {
 public:
  // `label` starts the names of the passes' code: "waves.json (".
  explicit ShaderReader(std::string label) : label_(std::move(label)) {}

  Project read(const Json& shader) {
    if (!field(shader, "renderpass").is_array()) refuse_json("has a shader with no \"renderpass\" list");
    check_pass_count(field(shader, "renderpass").size());
    for (const Json& pass : field(shader, "renderpass")) read_pass(pass);
    const auto images = std::ranges::count(project_.scene.passes, PassKind::image, &Pass::kind);
    if (images != 1) refuse_json(images == 0 ? "has no Image pass" : "has more than one Image pass");
    share_samplers();
    drop_unused_media(project_.scene);

    const Json& info = field(shader, "info");
    const std::string id = text_field(info, "id");
    project_.scene.credits = {text_field(info, "name"), text_field(info, "username"), text_field(info, "description"),
                              id.size() == 6 ? "https://www.shadertoy.com/view/" + id : ""};
    return std::move(project_);
  }

 private:
  void read_pass(const Json& json) {
    const std::string type = text_field(json, "type");
    Pass pass;
    if (type == "image") {
      pass = {PassKind::image, "Image"};
    } else if (type == "sound") {
      pass = {PassKind::sound, "Sound"};
    } else if (type == "cubemap") {
      pass = {PassKind::cubemap, "Cube A"};
    } else if (type == "buffer") {
      const Json& outputs = list_field(json, "outputs");
      const int buffer = buffer_index(outputs.empty() ? "" : text_field(outputs.front(), "id"));
      pass = {PassKind::buffer, project_.scene.buffers[buffer].name, buffer};
    } else if (type == "common") {
      pass.name = "Common";
    } else {
      refuse_json(fmt::format("has a pass of the unknown type \"{}\"", type));
    }
    if (!field(json, "code").is_string()) refuse_json(fmt::format("has no code in its {} pass", pass.name));
    GlslLoader(project_, {}).add(label_ + pass.name + ")", text_field(json, "code"), {});
    if (type == "common") return project_.common.push_back(project_.files.size() - 1);

    for (const Json& input : list_field(json, "inputs")) {
      const std::string number = text_field(input, "channel");
      if (number.size() != 1 || number[0] < '0' || number[0] > '3') {
        refuse_json(fmt::format("has an input on channel \"{}\", where there are channels 0 to 3", number));
      }
      if (project_.scene.media.size() > 4 * limits::kPasses) refuse_json("has more inputs than channels");
      channel_of(pass, number[0] - '0') = read_input(input);
    }
    add_pass(project_, std::move(pass), project_.files.size() - 1);
  }

  int buffer_index(const std::string& id) {
    const auto& ids = std::ranges::contains(kApiBufferIds, id) ? kApiBufferIds : kSiteBufferIds;
    const auto* known = std::ranges::find(ids, id);
    if (known == ids.end()) refuse_json(fmt::format("names a buffer by the unknown id \"{}\"", id));
    const std::string name = site_buffer_name(known - ids.begin());
    std::vector<Buffer>& buffers = project_.scene.buffers;
    const auto index = std::ranges::find(buffers, name, &Buffer::name) - buffers.begin();
    if (index == std::ssize(buffers)) buffers.push_back({name});
    return static_cast<int>(index);
  }

  Channel read_input(const Json& json) {
    const std::string type = either_field(json, "ctype", "type");
    const std::string id = text_field(json, "id");
    const std::string path = either_field(json, "src", "filepath");
    const Json& sampler = field(json, "sampler");
    const std::string filter = text_field(sampler, "filter");

    Channel channel;
    channel.sampler.filter = filter == "linear"   ? Filter::linear
                             : filter == "mipmap" ? Filter::mipmap
                                                  : Filter::nearest;
    channel.sampler.wrap = text_field(sampler, "wrap") == "clamp" ? Wrap::clamp : Wrap::repeat;
    if (type == "keyboard") {
      channel.kind = InputKind::keyboard;
    } else if (type == "buffer") {
      channel.kind = InputKind::buffer;
      channel.index = buffer_index(id);
      buffer_wraps_[channel.index] = channel.sampler.wrap;
    } else if (type == "cubemap" && (id == kApiCubeId || id == kSiteCubeId)) {
      channel.kind = InputKind::cube_buffer;
    } else {
      channel.kind = InputKind::media;
      channel.index = add_media(project_.scene, read_media(type, id, path));
      const bool flips = type == "texture" || type == "cubemap" || type == "video" || type == "webcam";
      channel.flip = flips && text_field(sampler, "vflip") == "true";
    }
    return channel;
  }

  static Media read_media(const std::string& type, const std::string& id, const std::string& path) {
    if (type == "mic") return {.kind = MediaKind::microphone};
    if (type == "webcam") return {.kind = MediaKind::webcam};
    if (type == "musicstream") return {.kind = MediaKind::music};
    static const std::map<std::string_view, MediaKind> kKinds{{"texture", MediaKind::image},
                                                              {"cubemap", MediaKind::cubemap},
                                                              {"volume", MediaKind::volume},
                                                              {"music", MediaKind::music},
                                                              {"video", MediaKind::video}};
    const auto kind = kKinds.find(type);
    if (kind == kKinds.end()) refuse_json(fmt::format("has an input of the unknown type \"{}\"", type));
    // Old exports give the stock media other paths.
    const bool by_id = path.empty() || path.starts_with("/presets/");
    const media::Stock* stock = by_id ? media::find_stock_id(id) : media::find_stock_file(path);
    if (stock && stock->kind == kind->second) return media::media_of(*stock);
    if (path.empty()) refuse_json(fmt::format("has a {} input with no path", type));
    return media_for_file(path, kind->second);
  }

  // On the site, sampler state belongs to the buffer: the file's last wrap mode holds for every reader, and within a
  // pass so does the filter of the highest channel.
  void share_samplers() {
    for (Pass& pass : project_.scene.passes) {
      for (Channel& channel : pass.channels) {
        if (channel.kind != InputKind::buffer && channel.kind != InputKind::cube_buffer) continue;
        if (channel.kind == InputKind::buffer) channel.sampler.wrap = buffer_wraps_[channel.index];
        const auto highest = std::find_if(pass.channels.rbegin(), pass.channels.rend(), [&](const Channel& other) {
          return other.kind == channel.kind && other.index == channel.index;
        });
        channel.sampler.filter = highest->sampler.filter;
      }
    }
  }

  std::string label_;
  Project project_{.language = &kShadertoy.language};
  std::map<int, Wrap> buffer_wraps_;
};

Listing listing_of(const Json& info) {
  const auto number = [&](const char* key) { return std::strtoll(text_field(info, key).c_str(), nullptr, 10); };
  Listing listing{text_field(info, "name"), text_field(info, "username"),
                  text_field(info, "id"),   {},
                  number("likes"),          number("date")};
  for (const Json& tag : field(info, "tags")) {
    if (tag.is_string()) listing.tags += (listing.tags.empty() ? "" : " ") + tag.get<std::string>();
  }
  return listing;
}

}  // namespace

std::vector<JsonShader> read_shadertoy_json(std::string text, const std::string& name) {
  const auto file = std::make_shared<const Json>(parse_json(std::move(text)));
  if (file->contains("Error")) {
    throw Error(name, fmt::format("is an error from Shadertoy's API, not a shader: \"{}\"", text_field(*file, "Error")),
                "check the shader's id and your API key; the API serves only shaders published as \"public + API\"");
  }
  std::vector<const Json*> found;
  if (const Json& list = file->contains("shaders") ? field(*file, "shaders") : *file; list.is_array()) {
    for (const Json& shader : list) found.push_back(&shader);
  } else {
    found.push_back(file.get());
  }
  if (found.size() > limits::kJsonDemos) {
    throw Error(name, fmt::format("is past the limit of {} shaders", limits::kJsonDemos), kSplitJson);
  }
  for (const Json*& shader : found) {
    if (shader->contains("Shader")) shader = &field(*shader, "Shader");
  }
  if (std::ranges::none_of(found, [](const Json* shader) { return shader->contains("renderpass"); })) {
    throw Error(name, "is JSON, but holds no Shadertoy shader",
                "open a file from Shadertoy's API or its export, which has a \"renderpass\" list");
  }

  std::vector<JsonShader> shaders;
  shaders.reserve(found.size());
  for (const Json* shader : found) {
    const std::string label = found.size() == 1 ? name + " (" : fmt::format("{} (demo {}, ", name, shaders.size() + 1);
    shaders.push_back(
        {listing_of(field(*shader, "info")), [file, shader, label] { return ShaderReader(label).read(*shader); }});
  }
  return shaders;
}

}  // namespace fragplay::sources
