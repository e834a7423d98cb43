#pragma once

#include <gmock/gmock.h>

#include <sstream>

#include "../media/samples.h"
#include "support/pixels.h"

namespace fragplay::test {

using testing::HasSubstr;

// A folder in which commands run, as a user types them.
class Workplace : public testing::Test {
 protected:
  static constexpr Rgb kLeaf{30, 200, 60}, kBlack{0, 0, 0};
  static constexpr const char* kShow = "o = texture(iChannel0, p / iResolution.xy);";

  // `line` is split at its spaces.
  [[nodiscard]] Outcome fragplay(const std::string& line, const Words& environment = {}) const {
    Words words = fragplay_command({});
    std::istringstream rest(line);
    for (std::string word; rest >> word;) words.push_back(word);
    return run(words, environment, files.path());
  }

  void succeeds(const std::string& line, const Words& environment = {}) const {
    const Outcome outcome = fragplay(line, environment);
    EXPECT_EQ(outcome.status, 0) << line << "\n" << outcome.err;
  }

  void refuses(const std::string& line, const std::string& saying, const Words& environment = {}) const {
    const Outcome outcome = fragplay(line, environment);
    EXPECT_THAT(outcome.status, testing::AnyOf(1, 2)) << line;
    EXPECT_THAT(outcome.err, HasSubstr(saying)) << line;
  }

  // The last pixel of the last frame that `render` draws with these arguments.
  [[nodiscard]] Rgb pixel(const std::string& arguments, const Words& environment = {}) const {
    const Outcome outcome = fragplay("render " + arguments + " --backend cpu --size 4x2 -o -", environment);
    EXPECT_EQ(outcome.status, 0) << arguments << "\n" << outcome.err;
    return last_pixel(outcome.out);
  }

  // The body sets `o` from `p`.
  void shader(const std::string& name, const std::string& body, const std::string& before = "") const {
    files.write(name, before + "\nvoid mainImage(out vec4 o, vec2 p) { " + body + " }\n");
  }

  void picture(const std::string& name, Rgb colour = kLeaf) const {
    files.write(name, text_of(png_of({1, 1}, 3, Bytes(colour.begin(), colour.end()))));
  }

  Scratch files;
};

}  // namespace fragplay::test
