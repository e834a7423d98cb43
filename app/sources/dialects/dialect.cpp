#include "sources/dialects/dialect.h"

#include <algorithm>
#include <array>

namespace fragplay::sources {

std::span<const Dialect* const> all_dialects() {
  static constexpr std::array kAll{&kIsf,   &kBonzomatic, &kKodeLife,  &kTransition, &kGhostty,
                                   &kTwigl, &kLauncher,   &kShadertoy, &kGlsl};
  return kAll;
}

std::vector<std::string_view> dialect_names() {
  std::vector<std::string_view> names;
  for (const Dialect* dialect : all_dialects()) names.push_back(dialect->language.name);
  std::ranges::sort(names);
  return names;
}

const Dialect* find_dialect(std::string_view name) {
  const auto found =
      std::ranges::find(all_dialects(), name, [](const Dialect* dialect) { return dialect->language.name; });
  return found == all_dialects().end() ? nullptr : *found;
}

const Dialect& dialect_of(std::string_view text) {
  const ShaderText shader(text);
  return **std::ranges::find_if(
      all_dialects(), [&](const Dialect* dialect) { return dialect->recognises && dialect->recognises(shader); });
}

}  // namespace fragplay::sources
