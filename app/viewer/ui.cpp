#include "viewer/ui.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "playback/clock.h"
#include "viewer/imgui_versions.h"
#include "viewer/widgets.h"

extern "C" const std::uint8_t kFontFile[];
extern "C" const std::size_t kFontFileSize;

namespace fragplay::viewer {
namespace {

namespace key = window::key;

constexpr std::pair<ImGuiKey, int> kEditingKeys[] = {
    {ImGuiKey_LeftArrow, key::kLeft},
    {ImGuiKey_RightArrow, key::kRight},
    {ImGuiKey_Home, key::kHome},
    {ImGuiKey_End, key::kEnd},
    {ImGuiKey_Delete, key::kDelete},
    {ImGuiKey_Backspace, key::kBackspace},
    {ImGuiKey_Enter, key::kEnter},
    {ImGuiKey_Escape, key::kEscape},
    {ImGuiKey_Space, key::kSpace},
    {ImGuiKey_A, 'A'},
    {ImGuiKey_V, 'V'},
    {ImGuiKey_Z, 'Z'},
};

// Latin, Greek, Cyrillic, and dashes and quotation marks.
constexpr ImWchar kGlyphRanges[] = {0x20, 0x17F, 0x391, 0x3C9, 0x401, 0x457, 0x2013, 0x2026, 0};

ImGuiStyle make_style(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {10, 5};
  style.ItemSpacing = {8, 6};
  style.WindowMinSize = {1, 1};
  style.WindowRounding = style.PopupRounding = 8;
  style.FrameRounding = style.GrabRounding = style.ChildRounding = 5;
  style.WindowBorderSize = style.PopupBorderSize = 0;
  style.ScrollbarSize = 12;
  style.AntiAliasedLinesUseTex = false;
  style.ScaleAllSizes(scale);
  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(colour);
  };
  paint(colour::kText, {ImGuiCol_Text});
  paint(colour::kFaintText, {ImGuiCol_TextDisabled});
  paint(colour::kPanel, {ImGuiCol_WindowBg});
  paint(colour::kCard, {ImGuiCol_PopupBg});
  paint(0, {ImGuiCol_ScrollbarBg});
  paint(colour::kControl, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator});
  paint(colour::kHover, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive,
                         ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
  paint(colour::kAccent, {ImGuiCol_CheckMark});
  paint((colour::kAccent & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 150),
        {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  return style;
}

std::size_t hash_of(const ImDrawData& data) {
  std::size_t hash = static_cast<std::size_t>(data.DisplaySize.x * 65537 + data.DisplaySize.y);
  for (const ImDrawList* list : imgui::lists_of(data)) {
    const ImVector<ImDrawVert>& corners = list->VtxBuffer;
    hash = hash * 31 + std::hash<std::string_view>()({reinterpret_cast<const char*>(corners.Data),
                                                      static_cast<std::size_t>(corners.size_in_bytes())});
    for (const ImDrawCmd& command : list->CmdBuffer) {
      hash = hash * 31 + std::hash<const void*>()(imgui::texture_of(command));
    }
  }
  return hash;
}

}  // namespace

Ui::Ui(std::function<void()> draw, std::function<std::string()> clipboard)
    : draw_(std::move(draw)), clipboard_(std::move(clipboard)) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = io.LogFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.UserData = this;
  imgui::prepare_input();
  imgui::use_clipboard<read_clipboard>();
}

const char* Ui::read_clipboard(void* self) {
  Ui& ui = *static_cast<Ui*>(self);
  return (ui.clipboard_text_ = ui.clipboard_()).c_str();
}

Ui::~Ui() { ImGui::DestroyContext(); }

void Ui::set_display(Size size, float scale) {
  ImGui::GetIO().DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
  if (std::exchange(scale_, scale) != scale) font_ = {};
}

void Ui::load_fonts() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thin otherwise
  for (const float points : {kTextPoints, kHeadingPoints}) {
    atlas.AddFontFromMemoryTTF(const_cast<std::uint8_t*>(kFontFile), static_cast<int>(kFontFileSize),
                               std::round(points * scale_), &config, kGlyphRanges);
  }
  unsigned char* texels = nullptr;
  atlas.GetTexDataAsAlpha8(&texels, &font_.size.width, &font_.size.height);
  font_.texels = texels;
  atlas.SetTexID(imgui::id_of(&font_));
  ImGui::GetStyle() = make_style(scale_);
}

void Ui::run_frame() {
  if (!font_.texels) load_fonts();
  const double now = steady_seconds();
  ImGui::GetIO().DeltaTime = static_cast<float>(std::clamp(now - std::exchange(last_frame_at_, now), 1e-5, 1.0));
  ImGui::NewFrame();
  draw_();
  ImGui::Render();
}

// ImGui samples its input once a frame, so each press and release gets a frame of its own: none is lost, however
// quickly they come, and the answer is for where the pointer was just then.
bool Ui::handle(const window::Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (const auto* press = std::get_if<window::KeyEvent>(&event)) return handle_key(*press);
  if (const auto* move = std::get_if<window::MoveEvent>(&event)) {
    imgui::set_pointer({static_cast<float>(move->x), static_cast<float>(move->y)});
  } else if (std::holds_alternative<window::LeaveEvent>(event) && !io.MouseDown[0]) {
    imgui::set_pointer({-FLT_MAX, -FLT_MAX});
  } else if (const auto* scroll = std::get_if<window::ScrollEvent>(&event)) {
    imgui::scroll(static_cast<float>(scroll->lines));
  } else if (const auto* text = std::get_if<window::TextEvent>(&event); text && io.WantTextInput) {
    io.AddInputCharacter(text->character);
    run_frame();
  } else if (const auto* button = std::get_if<window::ButtonEvent>(&event); button && button->button < 3) {
    run_frame();
    imgui::set_button(button->button, button->down);
    run_frame();
    return button->down && io.WantCaptureMouse;
  }
  return false;
}

bool Ui::handle_key(const window::KeyEvent& press) {
  imgui::set_modifiers(press.code == key::kControl ? press.down : press.control,
                       press.code == key::kShift ? press.down : press.shift);
  if (!ImGui::GetIO().WantTextInput || !press.down) return false;
  const auto* const editing = std::ranges::find(kEditingKeys, press.code, &std::pair<ImGuiKey, int>::second);
  if (editing == std::end(kEditingKeys)) return true;
  // The window system repeats a held key, so each of its presses is a whole stroke here.
  for (const bool down : {true, false}) {
    imgui::set_key(editing->first, down);
    run_frame();
  }
  return true;
}

void Ui::settle() {
  for (int i = 0; i < 4; ++i) run_frame();
}

std::optional<window::Layer> Ui::refresh() {
  settle();
  const ImDrawData& data = *ImGui::GetDrawData();
  const std::size_t hash = hash_of(data);
  if (std::exchange(last_picture_hash_, hash) == hash) return {};
  return rasterise(data, font_);
}

}  // namespace fragplay::viewer
