#include "viewer/input_picker.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "media/stock.h"
#include "spirv/facts.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

using sources::Wire;

std::string name_of_input(const Scene& scene, const Channel& channel) {
  switch (channel.kind) {
    case InputKind::buffer: return scene.buffers[channel.index].name;
    case InputKind::cube_buffer: return "Cube A";
    case InputKind::keyboard: return "Keyboard";
    case InputKind::media: break;
    default: return "Nothing";
  }
  const Media& input = scene.media[channel.index];
  if (const media::Stock* const stock = media::find_stock(input)) return stock->name;
  if (input.paths.empty() && input.kind == MediaKind::microphone) return "Microphone";
  if (input.paths.empty() && input.kind == MediaKind::webcam) return "Webcam";
  if (input.paths.empty()) return input.state == MediaState::stand_in ? "A stand-in" : "Nothing";
  return std::string(media::base_name(input.paths.front()));
}

}  // namespace

void InputPicker::follow(const std::shared_ptr<const Demo>& demo) {
  if (std::exchange(demo_, demo) == demo) return;
  rows_.clear();
  hovered_.reset();
  if (!demo) return;
  for (const auto& [pass, module] : std::views::zip(demo->scene.passes, demo->modules)) {
    const spirv::Facts facts = spirv::facts_of(module);
    std::vector<Row> rows;
    for (int number = 0; number < kMaxChannels; ++number) {
      const Channel channel = number < std::ssize(pass.channels) ? pass.channels[number] : Channel{};
      if (!facts.reads_channels[number] || channel.kind == InputKind::keyboard) continue;
      std::string label = channel.name.empty() ? fmt::format("iChannel{}", number) : channel.name;
      if (demo->scene.passes.size() > 1) label += " of " + pass.name;
      const TextureShape shape = facts.channels[number].value_or(TextureShape::flat);
      rows.push_back({{pass.name, number},
                      label,
                      name_of_input(demo->scene, channel),
                      shape,
                      channel.kind <= InputKind::media && shape == TextureShape::flat});
    }
    rows_.insert_range(pass.kind == PassKind::image ? rows_.begin() : rows_.end(), rows);
  }
}

InputPicker::Request InputPicker::draw(const std::vector<Wire>& changed) {
  Request request;
  hovered_.reset();
  drawn_in_frame_ = ImGui::GetFrameCount();
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    const Row& row = rows_[index];
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(static_cast<int>(index));
    text(shortened(row.label, width), colour::kFaintText);
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##input", printable(row.input).c_str())) {
      const auto is_this = [&](const Wire& wire) {
        return wire.pass == row.wire.pass && wire.channel == row.wire.channel;
      };
      draw_choices(row, std::ranges::any_of(changed, is_this), request);
      ImGui::EndCombo();
    } else if (ImGui::IsItemHovered()) {
      hovered_ = index;
    }
    ImGui::PopID();
  }
  return request;
}

void InputPicker::draw_choices(const Row& row, bool is_changed, Request& request) const {
  int id = 0;
  const auto offer = [&](const std::string& name, Wire::Kind kind, const std::string& input) {
    const bool is_chosen = list_item(id++, name, name == row.input);
    if (is_chosen) request.wire = {row.wire.pass, row.wire.channel, kind, input};
    return is_chosen;
  };
  request.wants_file = offer("A file…", Wire::Kind::file, {});
  if (is_changed) offer("As in the source", Wire::Kind::file, {});
  for (const Buffer& buffer : demo_->scene.buffers) offer(buffer.name, Wire::Kind::buffer, buffer.name);
  ImGui::Separator();
  for (const media::Stock& stock : media::stock_media()) {
    const TextureShape own = stock.kind == MediaKind::cubemap  ? TextureShape::cube
                             : stock.kind == MediaKind::volume ? TextureShape::volume
                                                               : TextureShape::flat;
    if (own == row.shape) offer(stock.name, Wire::Kind::stock, stock.file);
  }
}

bool InputPicker::is_hovered() const { return hovered_ && drawn_in_frame_ == ImGui::GetFrameCount(); }

std::optional<Wire> InputPicker::drop_target() const {
  if (is_hovered()) return rows_[*hovered_].wire;
  const auto row = std::ranges::find_if(rows_, &Row::suits_pictures);
  return row == rows_.end() ? std::nullopt : std::optional(row->wire);
}

}  // namespace fragplay::viewer
