#include "viewer/folder_dialog.h"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <utility>

#include "base/error.h"
#include "base/system/files.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

// A double click gives a program no working folder of the user's choice.
Path home_folder() { return system::path_of(system::UserFolder::home); }

}  // namespace

void FolderDialog::open(std::string title, std::string reason, const std::string& name,
                        std::function<void(const Path&)> write) {
  title_ = std::move(title);
  reason_ = std::move(reason);
  write_ = std::move(write);
  typed_ = name;
  for (int number = 2; system::status_of(home_folder() / typed_); ++number) typed_ = fmt::format("{}-{}", name, number);
  problem_.clear();
  focus_field_ = true;
}

std::optional<Path> FolderDialog::draw() {
  begin_modal_panel("folder", {std::min(pixels(520), display_size().x), 0});
  const float width = ImGui::GetContentRegionAvail().x;
  heading(title_, width);
  if (!reason_.empty()) text(reason_, colour::kText, width);
  if (std::exchange(focus_field_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  bool accepted =
      ImGui::InputText("##name", &typed_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  std::erase(typed_, '\0');  // as in OpenDialog, for Dear ImGui 1.86
  Path folder = home_folder() / (typed_.starts_with("~/") ? typed_.substr(2) : typed_);
  text(problem_.empty() ? folder.string() : problem_, problem_.empty() ? colour::kFaintText : colour::kErrorText,
       width);
  accepted |= ImGui::Button("Write it");
  ImGui::SameLine();
  if (ImGui::Button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape)) close();
  ImGui::End();
  if (!accepted || typed_.empty() || !is_open()) return std::nullopt;
  try {
    write_(folder);
  } catch (const Error& error) {
    problem_ = error.what();
    focus_field_ = true;
    return std::nullopt;
  }
  close();
  return folder;
}

}  // namespace fragplay::viewer
