#include "viewer/open_dialog.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "base/system/files.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {

namespace fs = std::filesystem;

void OpenDialog::open(const std::string& path) {
  std::error_code ignored;
  open_ = true;
  enter(path.empty() ? fs::current_path(ignored) : fs::absolute(path, ignored).parent_path());
}

void OpenDialog::enter(const fs::path& folder) {
  std::error_code error;
  folder_ = fs::weakly_canonical(folder, error);
  typed_ = (folder_ / "").string();
  items_.clear();
  for (fs::directory_iterator next(folder_, error); !error && next != fs::directory_iterator(); next.increment(error)) {
    std::error_code ignored;
    const std::string name = next->path().filename().string();
    if (!name.starts_with('.')) items_.push_back({!next->is_directory(ignored), name});
  }
  std::ranges::sort(items_);
  if (folder_.has_relative_path()) items_.insert(items_.begin(), {false, ".."});
  problem_ = error ? error.message() : "";
  focus_field_ = true;
  ++visits_;
}

std::optional<std::string> OpenDialog::draw() {
  const ImVec2 display = display_size();
  const ImVec2 size{std::min(pixels(620), display.x), std::min(pixels(480), display.y)};
  begin_modal_panel("open", size);
  heading("Open", size.x);
  ImGui::PushID(visits_);
  std::optional<fs::path> picked = draw_path_field();
  const float rest = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing();
  if (auto item = draw_items(std::max(rest, 1.0F))) picked = std::move(item);
  ImGui::PopID();

  std::optional<std::string> chosen;
  if (ImGui::Button("Open this folder")) chosen = folder_.string();
  ImGui::SameLine();
  if (ImGui::Button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape)) open_ = false;
  ImGui::SameLine();
  text(problem_, colour::kErrorText);
  ImGui::End();

  std::error_code ignored;
  if (picked && fs::is_directory(*picked, ignored)) {
    enter(*picked);
  } else if (picked && fs::exists(*picked, ignored)) {
    chosen = picked->string();
  } else if (picked) {
    problem_ = "There is no such file";
    focus_field_ = true;
  }
  if (chosen) open_ = false;
  return chosen;
}

std::optional<fs::path> OpenDialog::draw_path_field() {
  if (std::exchange(focus_field_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (!ImGui::InputText("##path", &typed_, ImGuiInputTextFlags_EnterReturnsTrue)) return {};
  // Dear ImGui 1.86 miscounts a text that had a character beyond U+FFFF, and leaves a zero at its end.
  std::erase(typed_, '\0');
  const std::string home = system::path_of(system::UserFolder::home);
  return folder_ / (!home.empty() && typed_.starts_with("~/") ? home + typed_.substr(1) : typed_);
}

std::optional<fs::path> OpenDialog::draw_items(float height) {
  std::optional<fs::path> picked;
  ImGui::BeginChild("items", {0, height});
  ImGuiListClipper rows;
  rows.Begin(static_cast<int>(items_.size()));
  while (rows.Step()) {
    for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
      const ImVec2 corner = ImGui::GetCursorScreenPos();
      ImGui::PushID(i);
      if (ImGui::Selectable("")) picked = folder_ / items_[i].name;
      ImGui::PopID();
      if (!items_[i].is_file) draw_icon(Icon::folder, {corner.x + pixels(12), corner.y + pixels(9)}, colour::kAccent);
      ImGui::SameLine(pixels(28));
      text(shortened(items_[i].name, ImGui::GetContentRegionAvail().x));
    }
  }
  ImGui::EndChild();
  return picked;
}

}  // namespace fragplay::viewer
