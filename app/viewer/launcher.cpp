#include "viewer/launcher.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "playback/clock.h"
#include "viewer/imgui_versions.h"
#include "viewer/widgets.h"
#include "window/events.h"

namespace fragplay::viewer {
namespace {

constexpr float kCardPoints = 225;  // the least width, which grows until a row is full
constexpr float kGapPoints = 16;

// A file's name helps most, where the title does not give it away.
std::string card_detail(const CardList::Card& card, const Credits& credits) {
  const sources::Listing& listing = card.listing;
  if (card.source->path.empty() || (credits.title.empty() && !credits.description.empty())) {
    return credits.description.empty() ? listing.author : credits.description;
  }
  const std::string by = listing.author.empty() ? "" : " · " + listing.author;
  if (listing.id.empty()) return source_at(card.source->path).title + by;
  return fmt::format("{}{} · {} like{}", listing.id, by, listing.likes, listing.likes == 1 ? "" : "s");
}

}  // namespace

Launcher::Launcher(RendererFactory create_renderer, sources::LoadOptions options, const Favourites& favourites,
                   std::function<void()> wake)
    : favourites_(favourites), thumbnails_(std::move(create_renderer), std::move(options), std::move(wake)) {}

void Launcher::show_home(std::vector<Shelf> shelves) {
  const std::string query = at_home_ ? cards_.query() : "";
  const Thumbnails::Key chosen = at_home_ && selected_ >= 0 ? cards_.at(selected_).source : nullptr;
  show(std::move(shelves), "");
  cards_.search(query);
  selected_ = -1;
  for (int place = 0; chosen && selected_ < 0 && place < cards_.size(); ++place) {
    const Source& source = *cards_.at(place).source;
    if (source.path == chosen->path && source.index == chosen->index) selected_ = place;
  }
  scroll_to_selected_ = selected_ >= 0;
  if (!std::exchange(at_home_, true)) start_at_top();
}

void Launcher::show_list(Shelf shelf, const std::string& origin) {
  std::vector<Shelf> shelves;
  shelves.push_back(std::move(shelf));
  show(std::move(shelves), origin);
  at_home_ = false;
  start_at_top();
}

void Launcher::show(std::vector<Shelf> shelves, const std::string& origin) {
  std::vector<CardList::Shelf> shared;
  Indexer::Sources all;
  for (Shelf& shelf : shelves) {
    CardList::Shelf& same = shared.emplace_back(shelf.title);
    for (Source& source : shelf.sources) same.sources.push_back(std::make_shared<const Source>(std::move(source)));
    all.append_range(same.sources);
  }
  cards_ = {shared, origin.empty() ? CardList::Order::as_listed : cards_.order()};
  indexer_.emplace(std::move(all), origin);
}

// Not too often, since the cards may change places each time.
void Launcher::take_listings() {
  constexpr double kPeriod = 0.25;
  if (!indexer_ || cards_.undescribed() == 0 || steady_seconds() < listings_due_at_) return;
  const Source* const chosen = selected_ >= 0 ? cards_.at(selected_).source.get() : nullptr;
  cards_.describe(indexer_->take());
  selected_ = cards_.place_of(chosen);
  listings_due_at_ = steady_seconds() + kPeriod;
}

void Launcher::start_at_top() {
  selected_ = -1;
  scroll_to_top_ = true;
}

void Launcher::search(std::string query) {
  cards_.search(std::move(query));
  start_at_top();
}

void Launcher::stop_thumbnails() { thumbnails_.want({}, {}); }

void Launcher::move_selection(int key_code) {
  namespace key = window::key;
  const int count = cards_.size();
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

std::optional<Source> Launcher::select(int steps) {
  take_listings();
  const int count = cards_.size();
  if (count == 0) return std::nullopt;
  selected_ = selected_ < 0 ? 0 : (selected_ + steps + count) % count;
  scroll_to_selected_ = true;
  return *cards_.at(selected_).source;
}

Launcher::Request Launcher::draw() {
  take_listings();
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
  for (const CardList::Section& section : cards_.sections()) {
    if (section.count > 0) draw_section(section, visible, request);
  }
  if (cards_.undescribed() > 0 && cards_.size() == 0) {
    text(fmt::format("Still reading {} shaders…", cards_.undescribed()), colour::kFaintText);
  } else if (cards_.size() == 0) {
    text("No title, author, tag or id has all of those words. Esc shows all again.", colour::kFaintText,
         ImGui::GetContentRegionAvail().x);
  }
  ImGui::End();
  const int unit = static_cast<int>(std::min(pixels(20), 32.0F));
  thumbnails_.want(std::move(visible), {16 * unit, 9 * unit});
  return request;
}

void Launcher::draw_header(Request& request) {
  const float right = ImGui::GetWindowContentRegionMax().x, space = ImGui::GetStyle().ItemSpacing.x;
  const float button = pixels(72);
  const float buttons = 4 * (button + space);
  const ImVec2 corner = ImGui::GetCursorPos();
  if (right - buttons > pixels(360)) {
    heading("fragplay", right);
    ImGui::SameLine(0, pixels(16));
  }
  draw_search_box(std::max(right - buttons - ImGui::GetCursorPosX(), 1.0F));
  ImGui::SetCursorPos({right - buttons + space, corner.y});
  ImGui::BeginGroup();
  if (ImGui::Button("Sort…", {button, 0})) ImGui::OpenPopup("order");
  draw_order_menu();
  ImGui::SameLine();
  if (at_home_) {
    request.new_project = ImGui::Button("New…", {button, 0});
  } else {
    request.home = ImGui::Button("Gallery", {button, 0});
  }
  ImGui::SameLine();
  request.open_dialog = ImGui::Button("Open…", {button, 0});
  ImGui::SameLine();
  request.help = ImGui::Button("Keys", {button, 0});
  ImGui::EndGroup();
}

// It takes all that is typed, and leaves the arrow keys to the grid, so it is no text field.
void Launcher::draw_search_box(float width) const {
  const ImVec2 corner = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
  const float height = ImGui::GetFrameHeight(), room = width - 2 * padding.x;
  ImGui::Dummy({width, height});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + width, corner.y + height}, colour::kControl, pixels(5));
  const std::string typed = shortened(query(), room);
  const ImVec2 start{corner.x + padding.x, corner.y + padding.y};
  const float caret = start.x + ImGui::CalcTextSize(typed.c_str()).x;
  list.AddRectFilled({caret, start.y}, {caret + pixels(1), corner.y + height - padding.y}, colour::kAccent);
  list.AddText(start, colour::kText, typed.c_str());
  if (!typed.empty()) return;
  list.AddText({start.x + pixels(4), start.y}, colour::kFaintText,
               shortened("Type to search, or drop or paste a shader", room).c_str());
}

void Launcher::draw_order_menu() {
  using enum CardList::Order;
  constexpr std::pair<CardList::Order, const char*> kOrders[] = {
      {as_listed, "As listed"}, {name, "By name"}, {likes, "Most liked"}, {date, "Newest"}};
  if (!ImGui::BeginPopup("order")) return;
  for (const auto& [order, label] : kOrders) {
    if (!ImGui::Selectable(label, order == cards_.order())) continue;
    cards_.sort(order);
    start_at_top();
  }
  ImGui::EndPopup();
}

void Launcher::draw_section(const CardList::Section& section, std::vector<Thumbnails::Key>& visible, Request& request) {
  const float gap = pixels(kGapPoints);
  const float room = ImGui::GetContentRegionAvail().x + gap;
  columns_ = std::max(static_cast<int>(room / (pixels(kCardPoints) + gap)), 1);
  const float width = std::max(std::floor(room / static_cast<float>(columns_) - gap), 16.0F);
  const float height = std::floor(width * 9 / 16) + pixels(48);
  const float pitch = height + pixels(10);

  ImGui::Dummy({0, pixels(2)});
  std::string title = section.title;
  if (!query().empty()) {
    title += fmt::format("  ·  {} of {}", section.count, section.total);
  } else if (!at_home_) {
    title += fmt::format("  ·  {} shaders", section.total);
  }
  if (!at_home_ && cards_.undescribed() > 0) title += fmt::format("  ·  {} still to read", cards_.undescribed());
  text(shortened(title, room - gap), colour::kAccent);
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
      const int place = section.first + row * columns_ + column;
      ImGui::SetCursorPos({origin.x + (width + gap) * static_cast<float>(column), top_of(row)});
      visible.push_back(cards_.at(place).source);
      draw_card(place, width, height, request);
    }
  }
  ImGui::SetCursorPos({origin.x, top_of(rows) - pixels(12)});
  ImGui::Dummy({0, 0});
}

void Launcher::draw_card(int place, float width, float height, Request& request) {
  const CardList::Card& card = cards_.at(place);
  const Thumbnail* thumbnail = thumbnails_.find(card.source);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end{corner.x + width, corner.y + std::floor(width * 9 / 16)};
  ImGui::PushID(place);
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
  if (ImGui::IsItemHovered() || place == selected_) {
    list.AddRect(corner, end, ImGui::IsItemHovered() ? colour::kText : colour::kAccent, rounding, 0, pixels(2));
  }

  const ImVec2 star{end.x - pixels(18), corner.y + pixels(18)};
  const bool on_star = ImGui::IsItemHovered() &&
                       ImGui::IsMouseHoveringRect({star.x - pixels(18), corner.y}, {end.x, star.y + pixels(18)});
  if (const bool is_favourite = favourites_.has(*card.source); is_favourite || ImGui::IsItemHovered()) {
    list.AddCircleFilled(star, pixels(13), colour::kPanel);
    draw_icon(Icon::star, star, is_favourite ? colour::kFavourite : on_star ? colour::kText : colour::kFaintText);
  }
  if (on_star) ImGui::SetTooltip("Favourite (Ctrl+D)");
  if (clicked) {
    selected_ = place;
    (on_star ? request.toggle_favourite : request.open) = *card.source;
  }

  const std::string& title = card.listing.title;
  const std::string detail = card_detail(card, thumbnail ? thumbnail->credits : Credits{});
  list.AddText({corner.x, end.y + pixels(7)}, colour::kText, shortened(title, width).c_str());
  if (detail != title) {
    list.AddText({corner.x, end.y + pixels(26)}, colour::kFaintText, shortened(detail, width).c_str());
  }
}

}  // namespace fragplay::viewer
