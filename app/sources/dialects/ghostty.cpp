// The terminal Ghostty. A preview has a cursor that jumps once a second.
#include <fmt/format.h>

#include "media/stand_in.h"
#include "sources/dialects/plain.h"

namespace fragplay::sources {
namespace {

constexpr std::string_view kCursorStyles =
    "#define CURSORSTYLE_BLOCK 0\n#define CURSORSTYLE_BLOCK_HOLLOW 1\n#define CURSORSTYLE_BAR 2\n"
    "#define CURSORSTYLE_UNDERLINE 3\n#define CURSORSTYLE_LOCK 4\n";

// The corner with the least x and the greatest y, then the size.
constexpr std::string_view kCursorAfterJumps = R"(vec4 _fpCursor(float jumps) {{
  vec2 cells = vec2({}, {}), cell = iResolution.xy / cells;
  return vec4((floor(fract(jumps * vec2(.618, .382) + .3) * cells) + vec2(0, 1)) * cell, cell);
}})";

// Sixteen plain colours, a cube of 216, and 24 greys.
constexpr std::string_view kPalette = R"(vec3[256] _fpPalette() {
  vec3 colours[256];
  for (int i = 0; i < 256; i++) {
    vec3 steps = vec3((i + 20) / 36 - 1, (i + 20) / 6 % 6, (i + 20) % 6);
    colours[i] = i < 16 ? vec3(i & 1, i >> 1 & 1, i >> 2 & 1) * .7 + float(i / 8) * .3
               : i < 232 ? (steps * 40. + sign(steps) * 55.) / 255. : vec3(i * 10 - 2312) / 255.;
  }
  return colours;
})";

struct Global {
  std::string_view type, name, value;
};

constexpr Global kGhosttyGlobals[] = {
    {"vec4", "iCurrentCursor", "_fpCursor(floor(iTime))"},
    {"vec4", "iPreviousCursor", "_fpCursor(floor(iTime) - 1.)"},
    {"float", "iTimeCursorChange", "floor(iTime)"},
    {"vec3", "iCursorColor", "vec3(1, .7, .3)"},
    {"vec4", "iCurrentCursorColor", "vec4(iCursorColor, 1)"},
    {"vec4", "iPreviousCursorColor", "vec4(iCursorColor, 1)"},
    {"int", "iCurrentCursorStyle", "0"},
    {"int", "iPreviousCursorStyle", "0"},
    {"int", "iCursorVisible", "1"},
    {"int", "iFocus", "1"},
    {"float", "iTimeFocus", "0."},
    {"vec3[256]", "iPalette", "_fpPalette()"},
    {"vec3", "iBackgroundColor", "vec3(26, 28, 36) / 255."},
    {"vec3", "iForegroundColor", "vec3(224, 228, 236) / 255."},
    {"vec3", "iCursorText", "iBackgroundColor"},
    {"vec3", "iSelectionForegroundColor", "iBackgroundColor"},
    {"vec3", "iSelectionBackgroundColor", "iForegroundColor"},
};

compiler::Vocabulary adapt_ghostty(const Scene& /*scene*/, const Pass& /*pass*/, compiler::PassCode& /*code*/) {
  const auto [columns, rows] = media::kTerminalCells;
  compiler::Vocabulary vocabulary;
  vocabulary.declarations = {{"_fpCursor", fmt::format(kCursorAfterJumps, columns, rows)},
                             {"_fpPalette", std::string(kPalette)}};
  for (const auto& [type, name, value] : kGhosttyGlobals) {
    vocabulary.declarations.push_back({std::string(name), fmt::format("{} {} = {};", type, name, value)});
  }
  return vocabulary;
}

bool is_ghostty(const ShaderText& text) {
  return text.mentions("mainImage") && !text.mentions("iUniform") &&
         std::ranges::any_of(kGhosttyGlobals, [&](const Global& global) { return text.takes_for_given(global.name); });
}

void wire_ghostty(const Reading& reading) {
  wire_by_directives(reading, [&](DirectiveWiring& /*wiring*/, Pass& pass, std::size_t file) {
    if (!is_bound(pass, 0)) channel_of(pass, 0) = picture_input("terminal", kLinearClamped);
    wire_free_uniforms(reading, pass, file);
  });
}

}  // namespace

const Dialect kGhostty{{"ghostty", kCursorStyles, kVsCodeDirectives, adapt_ghostty}, is_ghostty, wire_ghostty};

}  // namespace fragplay::sources
