#include <fmt/format.h>

#include <array>

#include "sources/dialects/plain.h"

namespace fragplay::sources {
namespace {

struct NamedKeys {
  int first_code;
  std::string_view names;
};

// JavaScript's key codes, under the names that the extension gives them.
constexpr std::array kKeyRuns = std::to_array<NamedKeys>({
    {8, "Backspace Tab"},
    {13, "Enter"},
    {16, "Shift Ctrl Alt Pause Caps"},
    {27, "Escape"},
    {32, "Space PageUp PageDown End Home LeftArrow UpArrow RightArrow DownArrow"},
    {45, "Insert Delete"},
    {48, "0 1 2 3 4 5 6 7 8 9"},
    {65, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z LeftWindow RightWindows Select"},
    {96, "Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadMultiply NumpadAdd"},
    {109, "NumpadSubtract NumpadPeriod NumpadDivide F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"},
    {144, "NumLock ScrollLock"},
    {186, "SemiColon Equal Comma Dash Period ForwardSlash GraveAccent"},
    {219, "OpenBracket BackSlash CloseBraket SingleQuote"},
});

}  // namespace

void add_keyboard_names(compiler::Vocabulary& vocabulary, const compiler::PassCode& code) {
  if (!code.directives.contains("iKeyboard")) return;
  vocabulary.aliases["iKeyboard"] = fmt::format("iChannel{}", kKeyboardChannel);
  const auto add_test = [&](const std::string& name, int channel, int row, char component) {
    vocabulary.declarations.push_back(
        {name, fmt::format("bool {}(int key) {{ return texelFetch(iChannel{}, ivec2(key, {}), 0).{} > .5; }}", name,
                           channel, row, component)});
  };
  add_test("isKeyDown", kKeyboardChannel, 0, 'r');
  add_test("isKeyPressed", kKeyboardChannel, 1, 'r');
  add_test("isKeyToggled", kKeyboardChannel, 2, 'r');
  add_test("isKeyReleased", kKeyReleaseChannel, 0, 'g');
  for (const NamedKeys& run : kKeyRuns) {
    int key = run.first_code;
    compiler::Lexer names(run.names);
    for (compiler::Token name = names.next(); !name.is_end(); name = names.next()) {
      vocabulary.declarations.push_back(
          {fmt::format("Key_{}", name.text), fmt::format("const int Key_{} = {};", name.text, key++)});
    }
  }
}

void add_vs_code_names(compiler::Vocabulary& vocabulary) {
  vocabulary.declarations.push_back({"iMouseButton", "vec4 iMouseButton = vec4(iMouse.z > 0., 0, 0, 0);"});
  vocabulary.declarations.push_back({"iViewMatrix", "mat4 iViewMatrix = mat4(1);"});
}

}  // namespace fragplay::sources
