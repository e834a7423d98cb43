#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "support/process.h"

namespace fragplay::test {

using Rgb = std::array<int, 3>;

// Every frame of `fragplay render` as RGBA8, top row first. The test fails if the command does.
inline std::string rendered_bytes(const std::string& source, Words options) {
  options.insert(options.begin(), {"render", source, "-o", "-"});
  const Outcome outcome = run_fragplay(options);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

inline Rgb last_pixel(const std::string& rgba) {
  if (rgba.size() < 4) return {-1, -1, -1};
  const auto at = [&](std::size_t i) { return static_cast<unsigned char>(rgba[rgba.size() - 4 + i]); };
  return {at(0), at(1), at(2)};
}

// The bottom right pixel of the last frame.
inline Rgb rendered_pixel(const std::string& source, Words options = {}, const std::string& backend = "cpu") {
  options.insert(options.end(), {"--backend", backend, "--size", "4x2"});
  return last_pixel(rendered_bytes(source, options));
}

}  // namespace fragplay::test
