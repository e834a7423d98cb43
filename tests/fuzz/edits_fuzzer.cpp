// What Ctrl+S does to a file, which may have changed in any way since it was read.

#include "base/error.h"
#include "sources/source_edits.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  using namespace fragplay::sources;
  const Parameter speed{.name = "speed", .value = {2}}, tint{.name = "tint", .components = 3};
  const std::function<bool(std::string&)> edits[] = {
      [&](std::string& text) { return set_glsl_value(text, speed); },
      [&](std::string& text) { return set_glsl_value(text, tint); },
      [&](std::string& text) { return set_toml_value(text, speed); },
      [](std::string& text) { return set_glsl_channel(text, 0, "a.png"); },
      [](std::string& text) { return set_toml_channel(text, "a.glsl", 0, "{ file = 'a.png' }"); }};
  const std::string_view original = text_of({data, size});
  for (const auto& edit : edits) {
    std::string text(original);
    try {
      if (!edit(text) && text != original) std::abort();
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}
