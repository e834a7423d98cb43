#pragma once

#include <array>

#include "../cli/workplace.h"
#include "support/system.h"

namespace fragplay::test {

class Dialects : public Workplace {
 protected:
  // The bottom right pixel of 4 x 2 is this on both renderers, from a bundle, and from an imported folder. `reading`
  // are the options that those two keep.
  void expect_pixel(const std::string& file, Rgb expected, const std::string& reading = "",
                    const std::string& playing = "") {
    SCOPED_TRACE(file + " " + reading + " " + playing);
    const std::string copy = "copy" + std::to_string(++copies_);
    succeeds("pack " + file + " " + reading + " -o " + copy + ".fplay");
    succeeds("import " + file + " " + copy + " " + reading);
    const std::array sources{file + " " + reading, copy + ".fplay", copy};
    const std::string options = " " + playing;
    for (const std::string& source : sources) EXPECT_EQ(pixel(source + options), expected) << source;
    const Outcome on_vulkan = fragplay("render " + copy + ".fplay " + playing + " --backend vulkan --size 4x2 -o -" +
                                       (kHasValidationLayers ? " --debug" : ""));
    EXPECT_EQ(last_pixel(on_vulkan.out), expected) << on_vulkan.err;
    EXPECT_THAT(on_vulkan.err, testing::Not(HasSubstr("VUID")));
  }

  // Two rows, the upper of which is kLeaf.
  void leaf_above_black(const std::string& name) const {
    files.write(name, text_of(png_of({1, 2}, 3, {30, 200, 60, 0, 0, 0})));
  }

 private:
  int copies_ = 0;
};

}  // namespace fragplay::test
