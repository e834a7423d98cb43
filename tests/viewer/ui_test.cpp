#include <gmock/gmock.h>
#include <imgui.h>

#include "viewer/markup.h"
#include "viewer/ui.h"
#include "viewer/widgets.h"

namespace fragplay::viewer {
namespace {

TEST(Markup, ClosedTagsGoAndAllElseStays) {
  EXPECT_EQ(without_markup("See [url]https://a.example[/url] and [url=https://b.example][b]this[/b][/url]."),
            "See https://a.example and this (https://b.example).");
  EXPECT_EQ(without_markup("a[i] is [i]fast[/i]"), "a[i] is fast");
  for (const char* text : {"a[i] + b[u]", "[bad] one[/b]", "[/url] [url", "[url=[/url]"}) {
    EXPECT_EQ(without_markup(text), text);
  }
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
