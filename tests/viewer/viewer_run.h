#pragma once

#include <gmock/gmock.h>

#include <optional>

#include "compositor.h"

namespace fragplay::test {

inline constexpr Rgb kRed{255, 0, 0}, kGreen{0, 255, 0}, kBlue{0, 0, 255}, kWhite{255, 255, 255};

// The middles of the first two thumbnails in a window of 600 x 400.
inline constexpr int kFirstCard = 150, kSecondCard = 430, kCardRow = 160;

// A shader with this body, which sets `c` from `p`.
[[nodiscard]] std::string image_shader(const std::string& body);
// One that paints everything in this colour. It reads the time, and so is drawn in every frame.
[[nodiscard]] std::string plain_shader(Rgb colour);

// The built program in a window. It runs in `files`, on the interpreter of a machine with no Vulkan driver.
class ViewerRun : public ::testing::Test {
 protected:
  // The window is 320 x 200, with no controls or notices in the way, unless the arguments say otherwise.
  void start(Words arguments, Words environment = {});
  [[nodiscard]] virtual bool on_vulkan() const { return false; }
  // Quits with Esc, and checks how the program ended and that no validation layer spoke.
  void quit(int status = 0);
  void quit_from_full_screen();

  [[nodiscard]] ::testing::AssertionResult shows(int x, int y, Rgb colour);
  [[nodiscard]] ::testing::AssertionResult shows(Rgb colour) { return shows(160, 100, colour); }
  [[nodiscard]] ::testing::AssertionResult says(const std::string& words);
  [[nodiscard]] ::testing::AssertionResult is_titled(const std::string& title);
  // As careful editors do it: into another file, which then takes the name.
  void save(const std::string& name, const std::string& content);

  // Copies the text, and presses Ctrl+V.
  void paste(const std::string& text);

  Scratch files;
  Desktop desktop;
  std::optional<Compositor> compositor;  // With one, the program is its client.
  std::optional<Process> program, copier;
};

// The same twice: on the interpreter, and on Vulkan with the validation layers.
class OnBothBackEnds : public ViewerRun, public ::testing::WithParamInterface<std::string> {
 protected:
  [[nodiscard]] bool on_vulkan() const override { return GetParam() == "vulkan"; }
};

}  // namespace fragplay::test
