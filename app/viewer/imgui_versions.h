#pragma once

#include <imgui.h>

#include <bit>
#include <vector>

// The calls on Dear ImGui that differ between its versions, from 1.86 on.
namespace fragplay::viewer::imgui {

#if IMGUI_VERSION_NUM >= 18700
// Each frame takes all the input that has come.
inline void prepare_input() { ImGui::GetIO().ConfigInputTrickleEventQueue = false; }
inline void set_key(ImGuiKey key, bool down) { ImGui::GetIO().AddKeyEvent(key, down); }
inline void set_modifiers(bool control, bool shift) {
  set_key(ImGuiMod_Ctrl, control);
  set_key(ImGuiMod_Shift, shift);
}
inline void set_pointer(ImVec2 place) { ImGui::GetIO().AddMousePosEvent(place.x, place.y); }
inline void set_button(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
inline void scroll(float lines) { ImGui::GetIO().AddMouseWheelEvent(0, lines); }
#else
inline void prepare_input() {
  for (ImGuiKey key = 0; key < ImGuiKey_COUNT; ++key) ImGui::GetIO().KeyMap[key] = key;
}
inline void set_key(ImGuiKey key, bool down) { ImGui::GetIO().KeysDown[key] = down; }
inline void set_modifiers(bool control, bool shift) {
  ImGui::GetIO().KeyCtrl = control;
  ImGui::GetIO().KeyShift = shift;
}
inline void set_pointer(ImVec2 place) { ImGui::GetIO().MousePos = place; }
inline void set_button(int button, bool down) { ImGui::GetIO().MouseDown[button] = down; }
inline void scroll(float lines) { ImGui::GetIO().MouseWheel += lines; }
#endif

// `read` is given ImGui's user data. Nothing is ever copied to the clipboard.
template <const char* (*read)(void*)>
void use_clipboard() {
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return read(ImGui::GetIO().UserData); };
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = nullptr;
#else
  ImGui::GetIO().GetClipboardTextFn = [](void*) { return read(ImGui::GetIO().UserData); };
  ImGui::GetIO().SetClipboardTextFn = nullptr;
#endif
}

// In pixels, as it was loaded.
[[nodiscard]] inline float size_of(const ImFont& font) {
#if IMGUI_VERSION_NUM >= 19200
  return font.LegacySize;
#else
  return font.FontSize;
#endif
}

inline void stroke_path(ImDrawList& list, ImU32 colour, float thickness, ImDrawFlags flags) {
#if IMGUI_VERSION_NUM >= 19280
  list.PathStroke(colour, thickness, flags);
#else
  list.PathStroke(colour, flags, thickness);
#endif
}

[[nodiscard]] inline std::vector<const ImDrawList*> lists_of(const ImDrawData& data) {
  std::vector<const ImDrawList*> lists(data.CmdListsCount);
  for (int i = 0; i < data.CmdListsCount; ++i) lists[i] = data.CmdLists[i];
  return lists;
}

// A texture's id is a pointer in some versions, and an integer in others.
// NOLINTBEGIN(bugprone-bitwise-pointer-cast)
[[nodiscard]] inline ImTextureID id_of(const void* texture) { return std::bit_cast<ImTextureID>(texture); }
[[nodiscard]] inline const void* texture_of(const ImDrawCmd& command) {
  return std::bit_cast<const void*>(command.GetTexID());
}
// NOLINTEND(bugprone-bitwise-pointer-cast)

}  // namespace fragplay::viewer::imgui
