#include <GLFW/glfw3.h>
#include <gmock/gmock.h>

#include "window/key_codes.h"
#include "window/picture.h"
#include "window/swapchain.h"

namespace fragplay::window {
namespace {

using ::testing::ElementsAre;

std::vector<std::uint32_t> composed(const Picture& picture, const Layer& overlay, Size size) {
  std::vector<std::uint32_t> screen(size.area());
  compose(picture, overlay, size, screen.data());
  return screen;
}

TEST(Compose, TurnsThePictureUprightAndSwapsRedWithBlue) {
  const Picture picture{{2, 2}, {0x00000011, 0x00002200, 0x00330000, 0x7F808080}};
  EXPECT_THAT(composed(picture, {}, {2, 2}), ElementsAre(0xFF000033, 0xFF808080, 0xFF110000, 0xFF002200));
}

TEST(Compose, StretchesBetweenPixelCentres) {
  EXPECT_THAT(composed({{2, 1}, {0, 0xC800}}, {}, {4, 1}), ElementsAre(0xFF000000, 0xFF003200, 0xFF009600, 0xFF00C800));
  EXPECT_THAT(composed({{1, 2}, {0, 0xC800}}, {}, {1, 4}), ElementsAre(0xFF00C800, 0xFF009600, 0xFF003200, 0xFF000000));
  EXPECT_THAT(composed({{4, 1}, {0, 0x6400, 0xC800, 0xC800}}, {}, {2, 1}), ElementsAre(0xFF003200, 0xFF00C800));
}

TEST(Compose, BlendsThePartOfTheOverlayThatIsInTheWindow) {
  const Picture white{{1, 1}, {0xFFFFFFFF}};
  const Layer overlay{{1, 0, {2, 2}, {0x80000040, 1, 1, 1}}, {5, 5, {1, 1}, {1}}};
  EXPECT_THAT(composed(white, overlay, {2, 1}), ElementsAre(0xFFFFFFFF, 0xFFBF7F7F));
  EXPECT_THAT(composed({}, {}, {1, 1}), ElementsAre(0xFF000000));
}

TEST(KeyCodes, AreThoseOfJavaScript) {
  const std::pair<int, int> cases[] = {
      {GLFW_KEY_A, 65},          {GLFW_KEY_9, 57},          {GLFW_KEY_LEFT, 37},          {GLFW_KEY_DOWN, 40},
      {GLFW_KEY_PAGE_DOWN, 34},  {GLFW_KEY_DELETE, 46},     {GLFW_KEY_RIGHT_CONTROL, 17}, {GLFW_KEY_LEFT_ALT, 18},
      {GLFW_KEY_F11, 122},       {GLFW_KEY_KP_DIVIDE, 111}, {GLFW_KEY_MINUS, 189},        {GLFW_KEY_PERIOD, 190},
      {GLFW_KEY_BACKSLASH, 220}, {GLFW_KEY_MENU, 93},       {GLFW_KEY_UNKNOWN, 0}};
  for (const auto& [glfw_key, code] : cases) EXPECT_EQ(key_code(glfw_key, nullptr), code) << glfw_key;
}

TEST(KeyCodes, LettersFollowTheLayoutWhereItIsLatin) {
  EXPECT_EQ(key_code(GLFW_KEY_Q, "a"), 'A');
  EXPECT_EQ(key_code(GLFW_KEY_Q, "й"), 'Q');
  EXPECT_EQ(key_code(GLFW_KEY_1, "&"), '1');
}

TEST(SurfaceFormat, AvoidsSrgbWhereItCan) {
  constexpr auto kUsual = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
  const VkSurfaceFormatKHR formats[] = {{VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_HDR10_ST2084_EXT},
                                        {VK_FORMAT_B8G8R8A8_SRGB, kUsual},
                                        {VK_FORMAT_R8G8B8A8_UNORM, kUsual}};
  EXPECT_EQ(choose_surface_format(formats).format, VK_FORMAT_R8G8B8A8_UNORM);
  EXPECT_TRUE(encodes_srgb(choose_surface_format(std::span(formats, 2)).format));
}

}  // namespace
}  // namespace fragplay::window
