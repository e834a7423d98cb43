#include <gmock/gmock.h>
#include <imgui.h>

#include <filesystem>

#include "support/scratch.h"
#include "viewer/file_watch.h"
#include "viewer/ui.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

TEST(FileWatch, ReportsAChangeOnceItHasSettled) {
  const test::Scratch files;
  FileWatch watch;
  watch.add(files.write("a", "one"));
  watch.add(files.path());
  files.write("unrelated", "");
  EXPECT_FALSE(watch.settled_change(0));
  EXPECT_FALSE(watch.settled_change(0));
  std::filesystem::rename(files.write("b", "two"), files.path("a"));
  EXPECT_FALSE(watch.settled_change(0));
  EXPECT_TRUE(watch.settled_change(0));
}

TEST(Ui, ATranslucentPanelIsOneEvenPatchAtAnyScale) {
  for (const int scale : {1, 2}) {
    Ui ui(
        [] {
          begin_panel("panel", {pixels(10), pixels(20)}, {0, 0}, {pixels(100), pixels(50)});
          ImGui::End();
        },
        {});
    ui.set_display({400, 300}, static_cast<float>(scale));
    const window::Layer layer = ui.refresh().value();
    ASSERT_EQ(layer.size(), 1U);
    const window::Patch& patch = layer[0];
    EXPECT_NEAR(patch.x, 10 * scale, 1);
    EXPECT_NEAR(patch.size.width, 100 * scale, 2);
    EXPECT_EQ(patch.pixels.front(), 0U) << "its corners are round";
    // A pixel that two triangles both drew, or neither, would show.
    for (int y = 10 * scale; y < 40 * scale; ++y) {
      for (int x = 3; x < patch.size.width - 3; ++x) {
        ASSERT_EQ(patch.pixels[y * patch.size.width + x] >> 24, colour::kPanel >> 24) << x << ", " << y;
      }
    }
    EXPECT_FALSE(ui.refresh()) << "nothing has changed";
  }
}

}  // namespace
}  // namespace fragplay::viewer
