#pragma once

#include <cstdint>
#include <map>

#include "sources/playlist.h"

namespace fragplay::sources {

// What one channel is to read.
struct Wire {
  enum class Kind : std::uint8_t { file, stock, buffer };

  std::string pass;
  int channel = 0;
  Kind kind = Kind::file;
  std::string input;  // a whole path, the name of a stock file, or that of a buffer

  bool operator==(const Wire&) const = default;
};

// What a user has changed of a demo in the viewer.
struct Tuning {
  std::map<std::string, Vec4> values;  // by parameter
  std::vector<Wire> wires;

  [[nodiscard]] bool empty() const { return values.empty() && wires.empty(); }
};

// Before media are resolved. What names a pass, buffer or parameter that is gone is passed over. Throws Error.
void apply_tuning(Scene& scene, const Tuning& tuning);

// Writes it into the GLSL and TOML files of the demo at `path`, and changes nothing else there. False, with all files
// as they were, if they have no place for some of it. Throws Error.
[[nodiscard]] bool save_tuning(const std::string& path, const LoadOptions& options, const Tuning& tuning);

}  // namespace fragplay::sources
