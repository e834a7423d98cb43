#include "sources/site_export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "media/stock.h"
#include "media/texture.h"
#include "sources/project_words.h"
#include "sources/site_ids.h"

namespace fragplay::sources {
namespace {

// As one of the site's own files gives it.
bool is_site_path(const std::string& path) {
  return path.starts_with("/media/") || path.starts_with("/presets/") || path.starts_with("http");
}

}  // namespace

const Project& glsl_of(const Content& content) {
  if (std::holds_alternative<ShowPlan>(content))
    throw Error("", "is a show, which the site cannot hold", "name one of its scenes");
  if (const auto* project = std::get_if<Project>(&content)) return *project;
  throw Error("", "is compiled, and holds no GLSL", "name the source that it was made from");
}

SiteExport::SiteExport(const Project& project, Missing own_media, const Notify& notify)
    : scene_(project.scene), own_media_(own_media), notify_(notify), code_(compiler::code_for_site(project)) {
  number_buffers();
  for (std::size_t index = 0; index < scene_.passes.size(); ++index) {
    const Pass& pass = scene_.passes[index];
    const std::vector<std::optional<int>>& channels = code_.passes[index].channels;
    auto& inputs = inputs_.emplace_back();
    if (code_.passes[index].has_storage_images) obstacles_.emplace_back("storage images");
    if (channels.size() > inputs.size()) {
      obstacles_.push_back(fmt::format("a fifth channel: the pass '{}' reads {}", pass.name, channels.size()));
    }
    for (std::size_t number = 0; number < std::min(inputs.size(), channels.size()); ++number) {
      if (channels[number]) inputs[number] = input_for(pass, *channels[number], number);
    }
  }
  if (obstacles_.empty()) return;
  const auto repeated = std::ranges::unique(obstacles_);
  obstacles_.erase(repeated.begin(), repeated.end());
  throw Error("", fmt::format("has what shadertoy.com cannot hold:\n    {}", fmt::join(obstacles_, "\n    ")),
              "change that in the source; --missing blank leaves out media of your own");
}

// Those that have the site's names keep them.
void SiteExport::number_buffers() {
  std::vector<std::size_t> free{0, 1, 2, 3};
  const auto number_named = [&](const Buffer& buffer) {
    return std::ranges::find_if(free, [&](std::size_t number) { return site_buffer_name(number) == buffer.name; });
  };
  std::vector<std::optional<std::size_t>> numbers(scene_.buffers.size());
  for (const bool by_name : {true, false}) {
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      const auto place = by_name ? number_named(scene_.buffers[index]) : free.begin();
      if (numbers[index] || place == free.end()) continue;
      numbers[index] = *place;
      free.erase(place);
    }
  }
  for (int index = 0; index < std::ssize(numbers); ++index) {
    const Buffer& buffer = scene_.buffers[index];
    buffer_numbers_.push_back(numbers[index].value_or(0));
    if (!numbers[index]) obstacles_.push_back(fmt::format("a fifth buffer: '{}'", buffer.name));
    const auto writes_it = [&](const Pass& pass) { return pass.kind == PassKind::buffer && pass.buffer == index; };
    if ((buffer.size || !buffer.width.empty() || !buffer.height.empty()) &&
        std::ranges::any_of(scene_.passes, writes_it)) {
      obstacles_.push_back(fmt::format("a buffer with a size of its own: '{}'", buffer.name));
    }
  }
}

Wrap SiteExport::wrap_of(int buffer) const {
  for (std::size_t index = 0; index < scene_.passes.size(); ++index) {
    for (const Channel& channel : scene_.passes[index].channels) {
      const bool reads_it = channel.kind == InputKind::buffer && channel.index == buffer;
      if (reads_it && code_.passes[index].samples) return channel.sampler.wrap;
    }
  }
  return Wrap::clamp;
}

std::optional<SiteExport::Input> SiteExport::input_for(const Pass& pass, int number, std::size_t site_number) {
  if (!is_taken(pass, number)) return std::nullopt;
  const Channel& channel = pass.channels[number];
  const std::string place = fmt::format("iChannel{} of '{}'", site_number, pass.name);
  if (channel.kind == InputKind::none || channel.signal != Signal::analyser) {
    const bool is_sound = channel.signal != Signal::analyser;
    notify_(fmt::format(
        "{} is left empty; it was '{}'{}", place, channel.name,
        is_sound ? ", a signal of music that the site does not have" : ", so choose a picture on the site"));
    return std::nullopt;
  }
  if (channel.sampler.wrap == Wrap::mirror) obstacles_.push_back("mirrored wrapping, on " + place);
  if (channel.kind == InputKind::media) return media_input(channel, place);
  if (channel.kind == InputKind::keyboard)
    return Input{"keyboard", "4dXGRr", "/presets/tex00.jpg", "the keyboard", channel};
  if (channel.kind == InputKind::cube_buffer) {
    return Input{"cubemap", std::string(kSiteCubeId), "/media/previz/cubemap00.png", "Cube A", channel};
  }
  Channel shared = channel;
  shared.sampler.wrap = wrap_of(channel.index);
  if (shared != channel && code_.passes[&pass - scene_.passes.data()].samples) {
    notify_(fmt::format("{} gets the wrap mode of its buffer's first reader, since the site has one for all", place));
  }
  const std::size_t buffer = buffer_numbers_[channel.index];
  return Input{"buffer", std::string(kSiteBufferIds[buffer]), fmt::format("/media/previz/buffer0{}.png", buffer),
               site_buffer_name(buffer), shared};
}

std::optional<SiteExport::Input> SiteExport::media_input(const Channel& channel, const std::string& place) {
  const Media& input = scene_.media[channel.index];
  Input site{std::string(kInputWords[static_cast<std::size_t>(input.kind)]), "", "", media::display_name(input),
             channel};
  if (const media::Stock* const stock = media::find_stock(input)) {
    site.id = *stock->site_id != '\0' ? stock->site_id : std::to_string(stock->id);
    site.path = fmt::format("/media/a/{}", stock->file);
    if (channel.srgb) obstacles_.push_back("decoding from sRGB, on " + place);
  } else if (input.paths.empty()) {
    if (input.kind == MediaKind::microphone) return Input{"mic", "XdXGRr", "/presets/mic.png", site.name, channel};
    if (input.kind == MediaKind::webcam) return Input{"webcam", "31", "/presets/webcam.png", site.name, channel};
    site.type = "musicstream";
  } else if (is_site_path(input.paths.front()) && input.state != MediaState::file) {
    site.path = input.paths.front();
  } else {
    const std::string what = fmt::format("a file of your own: '{}', on {}", site.name, place);
    own_media_ == Missing::error ? obstacles_.push_back(what) : notify_("leaving out " + what);
    return std::nullopt;
  }
  return site;
}

std::string SiteExport::as_json() const {
  using Json = nlohmann::ordered_json;
  const auto pass_as_json = [](std::string_view type, const std::string& name, const std::string& code) {
    return Json{{"inputs", Json::array()},
                {"outputs", Json::array()},
                {"code", code},
                {"name", name},
                {"description", ""},
                {"type", type}};
  };
  Json passes = Json::array();
  for (std::size_t index = 0; index < scene_.passes.size(); ++index) {
    const Pass& pass = scene_.passes[index];
    const auto kind = static_cast<std::size_t>(pass.kind);
    const std::size_t buffer = pass.kind == PassKind::buffer ? buffer_numbers_[pass.buffer] : 0;
    Json json = pass_as_json(kPassWords[kind],
                             std::array<std::string, 4>{site_buffer_name(buffer), "Cube A", "Image", "Sound"}[kind],
                             code_.passes[index].code);
    const std::string_view output =
        std::array<std::string_view, 4>{kSiteBufferIds[buffer], kSiteCubeId, "4dfGRr", ""}[kind];
    if (!output.empty()) json["outputs"].push_back({{"id", output}, {"channel", 0}});
    for (std::size_t number = 0; number < inputs_[index].size(); ++number) {
      const std::optional<Input>& input = inputs_[index][number];
      if (!input) continue;
      const auto& [filter, wrap] = input->channel.sampler;
      json["inputs"].push_back({{"id", input->id},
                                {"filepath", input->path},
                                {"type", input->type},
                                {"channel", number},
                                {"sampler",
                                 {{"filter", kFilterWords[static_cast<std::size_t>(filter)]},
                                  {"wrap", kWrapWords[static_cast<std::size_t>(wrap)]},
                                  {"vflip", input->channel.flip || input->type == "buffer" ? "true" : "false"},
                                  {"srgb", "false"},
                                  {"internal", "byte"}}},
                                {"published", 1}});
    }
    // The site's editor expects the Image pass first; the others run in the file's order.
    passes.insert(pass.kind == PassKind::image ? passes.begin() : passes.end(), std::move(json));
  }
  if (!code_.common.empty()) passes.push_back(pass_as_json("common", "Common", code_.common));
  const Credits& credits = scene_.credits;
  const Json info{{"id", "-1"},
                  {"date", "0"},
                  {"viewed", 0},
                  {"name", credits.title},
                  {"username", credits.author},
                  {"description", credits.description},
                  {"likes", 0},
                  {"published", 0},
                  {"flags", 0},
                  {"tags", Json::array()},
                  {"hasliked", 0}};
  return Json{{"ver", "0.1"}, {"info", info}, {"renderpass", passes}}.dump(2, ' ', false,
                                                                           Json::error_handler_t::replace) +
         "\n";
}

std::string SiteExport::as_text() const {
  if (scene_.passes.size() > 1) {
    throw Error("", fmt::format("has {} passes, and text to paste holds one", scene_.passes.size()),
                "export it as a .json file");
  }
  std::string text;
  for (std::size_t number = 0; number < inputs_.front().size(); ++number) {
    const std::optional<Input>& input = inputs_.front()[number];
    if (!input) continue;
    const auto& [filter, wrap] = input->channel.sampler;
    std::string name = printable(input->name);
    std::ranges::replace(name, '\n', ' ');
    text += fmt::format("// On iChannel{}, choose {} ({}, {}{}).\n", number, name,
                        kFilterWords[static_cast<std::size_t>(filter)], kWrapWords[static_cast<std::size_t>(wrap)],
                        input->channel.flip ? ", VFlip" : "");
  }
  return text + (code_.common.empty() ? "" : code_.common + "\n") + code_.passes.front().code;
}

}  // namespace fragplay::sources
