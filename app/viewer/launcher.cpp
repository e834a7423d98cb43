#include "viewer/launcher.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/imgui_versions.h"
#include "viewer/widgets.h"
#include "window/events.h"

namespace fragplay::viewer {
namespace {

constexpr float kCardPoints = 225;  // the least width, which grows until a row is full
constexpr float kGapPoints = 16;

// A file's name helps most, where the title does not give it away.
std::string card_detail(const Source& source, const Credits& credits) {
  if (source.path.empty() || credits.title.empty()) {
    return credits.description.empty() ? credits.author : credits.description;
  }
  return source_at(source.path).title + (credits.author.empty() ? "" : " · " + credits.author);
}

}  // namespace

Launcher::Launcher(RendererFactory create_renderer, sources::LoadOptions options, std::function<void()> wake)
    : thumbnails_(std::move(create_renderer), std::move(options), std::move(wake)) {}

void Launcher::show(std::vector<Shelf> shelves, bool at_home) {
  const std::vector<Thumbnails::Key> before = std::exchange(cards_, {});
  sections_.clear();
  for (Shelf& shelf : shelves) {
    if (shelf.sources.empty()) continue;
    sections_.push_back({shelf.title, static_cast<int>(cards_.size()), static_cast<int>(shelf.sources.size())});
    for (Source& source : shelf.sources) {
      // The built-in demos cannot have changed, so they keep their thumbnails.
      Thumbnails::Key old = cards_.size() < before.size() ? before[cards_.size()] : nullptr;
      const bool same = old && source.path.empty() && old->playlist == source.playlist && old->index == source.index;
      cards_.push_back(same ? std::move(old) : std::make_shared<const Source>(std::move(source)));
    }
  }
  if (!at_home || !at_home_ || selected_ >= std::ssize(cards_)) {
    selected_ = -1;
    scroll_to_top_ = true;
  }
  at_home_ = at_home;
}

void Launcher::stop_thumbnails() { thumbnails_.want({}, {}); }

void Launcher::move_selection(int key_code) {
  namespace key = window::key;
  const int count = static_cast<int>(cards_.size());
  const std::pair<int, int> moves[] = {{key::kLeft, -1},
                                       {key::kRight, 1},
                                       {key::kUp, -columns_},
                                       {key::kDown, columns_},
                                       {key::kPageUp, -3 * columns_},
                                       {key::kPageDown, 3 * columns_},
                                       {key::kHome, -count},
                                       {key::kEnd, count}};
  for (const auto& [code, steps] : moves) {
    if (code != key_code || count == 0) continue;
    selected_ = selected_ < 0 && code != key::kEnd ? 0 : std::clamp(selected_ + steps, 0, count - 1);
    scroll_to_selected_ = true;
  }
}

Source Launcher::select(int steps) {
  const int count = static_cast<int>(cards_.size());
  selected_ = selected_ < 0 ? 0 : (selected_ + steps + count) % count;
  scroll_to_selected_ = true;
  return *cards_[selected_];
}

Launcher::Request Launcher::draw() {
  Request request;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::kBackdrop);
  // The scroll bar always has its room, or the grid's width and height would chase each other.
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrab, scrolls_ ? colour::kHover : 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {pixels(24), pixels(18)});
  begin_panel("launcher", {0, 0}, {0, 0}, display_size(),
              ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor(2);
  scrolls_ = ImGui::GetScrollMaxY() > 0;
  if (std::exchange(scroll_to_top_, false)) ImGui::SetScrollY(0);

  draw_header(request);
  std::vector<Thumbnails::Key> visible;
  for (const Section& section : sections_) draw_section(section, visible, request);
  ImGui::End();
  const int unit = static_cast<int>(std::min(pixels(20), 32.0F));
  thumbnails_.want(std::move(visible), {16 * unit, 9 * unit});
  return request;
}

void Launcher::draw_header(Request& request) const {
  const float right = ImGui::GetWindowContentRegionMax().x;
  heading("fragplay", right);
  const float button = pixels(84);
  const float buttons = static_cast<float>(at_home_ ? 2 : 3) * (button + ImGui::GetStyle().ItemSpacing.x);
  const std::string hint = "Drop a shader on this window, or paste one with Ctrl+V";
  ImGui::SameLine(0, pixels(16));
  const float top = ImGui::GetCursorPosY();
  if (ImGui::GetCursorPosX() + ImGui::CalcTextSize(hint.c_str()).x < right - buttons) {
    ImGui::SetCursorPosY(top + pixels(6));
    text(hint, colour::kFaintText);
  }
  ImGui::SetCursorPos({right - buttons + ImGui::GetStyle().ItemSpacing.x, top});
  ImGui::BeginGroup();
  if (!at_home_) {
    request.home = ImGui::Button("Gallery", {button, 0});
    ImGui::SameLine();
  }
  request.open_dialog = ImGui::Button("Open…", {button, 0});
  ImGui::SameLine();
  request.help = ImGui::Button("Keys", {button, 0});
  ImGui::EndGroup();
}

void Launcher::draw_section(const Section& section, std::vector<Thumbnails::Key>& visible, Request& request) {
  const float gap = pixels(kGapPoints);
  const float room = ImGui::GetContentRegionAvail().x + gap;
  columns_ = std::max(static_cast<int>(room / (pixels(kCardPoints) + gap)), 1);
  const float width = std::max(std::floor(room / static_cast<float>(columns_) - gap), 16.0F);
  const float height = std::floor(width * 9 / 16) + pixels(48);
  const float pitch = height + pixels(10);

  ImGui::Dummy({0, pixels(2)});
  text(shortened(section.title, room - gap), colour::kAccent);
  const ImVec2 origin{ImGui::GetCursorPosX(), ImGui::GetCursorPosY() + pixels(2)};
  const auto top_of = [&](int row) { return origin.y + pitch * static_cast<float>(row); };
  const int rows = (section.count + columns_ - 1) / columns_;

  const int chosen = selected_ - section.first;
  if (chosen >= 0 && chosen < section.count && std::exchange(scroll_to_selected_, false)) {
    const float top = selected_ < columns_ ? 0 : top_of(chosen / columns_) - pixels(36);
    ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), top_of(chosen / columns_ + 1) - display_size().y), top));
  }

  const int first_row = std::max(static_cast<int>((ImGui::GetScrollY() - origin.y) / pitch), 0);
  for (int row = first_row; row < rows && top_of(row) < ImGui::GetScrollY() + display_size().y; ++row) {
    for (int column = 0; column < columns_ && row * columns_ + column < section.count; ++column) {
      const int index = section.first + row * columns_ + column;
      ImGui::SetCursorPos({origin.x + (width + gap) * static_cast<float>(column), top_of(row)});
      visible.push_back(cards_[index]);
      if (!draw_card(index, width, height)) continue;
      selected_ = index;
      request.open = *cards_[index];
    }
  }
  ImGui::SetCursorPos({origin.x, top_of(rows) - pixels(12)});
  ImGui::Dummy({0, 0});
}

bool Launcher::draw_card(int index, float width, float height) {
  const Source& source = *cards_[index];
  const Thumbnail* thumbnail = thumbnails_.find(cards_[index]);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end{corner.x + width, corner.y + std::floor(width * 9 / 16)};
  ImGui::PushID(index);
  const bool clicked = ImGui::InvisibleButton("card", {width, height});
  ImGui::PopID();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = pixels(7);
  if (thumbnail && thumbnail->problem.empty()) {
    list.AddImageRounded(imgui::id_of(&thumbnail->picture), corner, end, {0, 1}, {1, 0}, IM_COL32_WHITE, rounding);
  } else {
    list.AddRectFilled(corner, end, colour::kCard, rounding);
    const std::string note = thumbnail ? shortened(thumbnail->problem, width) : "…";
    const ImVec2 extent = ImGui::CalcTextSize(note.c_str());
    list.AddText({(corner.x + end.x - extent.x) / 2, (corner.y + end.y - extent.y) / 2}, colour::kFaintText,
                 note.c_str());
  }
  if (ImGui::IsItemHovered() || index == selected_) {
    list.AddRect(corner, end, ImGui::IsItemHovered() ? colour::kText : colour::kAccent, rounding, 0, pixels(2));
  }

  const Credits credits = thumbnail ? thumbnail->credits : Credits{};
  const std::string& title = credits.title.empty() ? source.title : credits.title;
  const std::string detail = card_detail(source, credits);
  list.AddText({corner.x, end.y + pixels(7)}, colour::kText, shortened(title, width).c_str());
  if (detail != title) {
    list.AddText({corner.x, end.y + pixels(26)}, colour::kFaintText, shortened(detail, width).c_str());
  }
  return clicked;
}

}  // namespace fragplay::viewer
