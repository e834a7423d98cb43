#pragma once

#include <cmath>
#include <numbers>

#include "viewer_run.h"

namespace fragplay::test {

// At the middle of a bin of the analyser, so that it repeats after 2048 samples. Each comes once for each channel.
inline std::vector<std::int16_t> tone_in_bin(int bin, int count, int channels) {
  std::vector<std::int16_t> samples;
  for (int i = 0; i < count; ++i) {
    const double level = 1000 * std::sin(2 * std::numbers::pi * bin * (i % 2048) / 2048);
    samples.insert(samples.end(), channels, static_cast<std::int16_t>(level));
  }
  return samples;
}

// A project with the title A. Red is the loudest bin of its input, and green whether there is any.
inline void write_analyser(const Scratch& files, const std::string& input) {
  files.write("a.glsl", image_shader(R"(
      for (int i = 0; i < 256; i++) {
        float level = texelFetch(iChannel0, ivec2(i, 0), 0).x;
        if (level > c.a) c = vec4(float(i) / 255., 1, 0, level);
      })"));
  files.write("fragplay.toml", "title = 'A'\n[[pass]]\ncode = 'a.glsl'\nchannel0 = { " + input + " }\n");
}

}  // namespace fragplay::test
