#include "viewer_run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

namespace fragplay::test {

INSTANTIATE_TEST_SUITE_P(Window, OnBothBackEnds, ::testing::Values("interpreter", "vulkan"),
                         [](const auto& instance) { return instance.param; });

std::string image_shader(const std::string& body) {
  return "void mainImage(out vec4 c, in vec2 p) {\n" + body + "\n}\n";
}

std::string plain_shader(Rgb colour) {
  return image_shader(fmt::format("c = vec4(vec3({}) / 255., iTime);", fmt::join(colour, ", ")));
}

void ViewerRun::start(Words arguments, Words environment) {
  const auto add = [&](const std::string& option, const std::string& value) {
    if (!std::ranges::contains(arguments, option)) arguments.insert(arguments.end(), {option, value});
  };
  add("--size", "320x200");
  add("--max-fps", "30");
  add("--overlay", "never");
  if (on_vulkan()) arguments.insert(arguments.end(), {"--backend", "vulkan", "--debug"});
  // Later settings win. No test may reach a real sound card.
  environment.insert(environment.begin(), {desktop.variable(), "ALSA_CONFIG_PATH=" + files.write("silent.conf", ""),
                                           "JACK_NO_START_SERVER=1", "XDG_RUNTIME_DIR=" + files.path(),
                                           "GPU_LOG=" + files.write("gpu.log", "")});
  if (compositor) std::ranges::copy(compositor->environment(), std::back_inserter(environment));
  const bool has_gpu =
      on_vulkan() || std::ranges::any_of(environment, [](auto& e) { return e.starts_with("GPU_FAULT"); });
  if (!has_gpu) environment.insert(environment.begin(), "VK_ICD_FILENAMES=" + files.path("no-driver.json"));
  program.emplace(fragplay_command(arguments), environment, files.path());
  if (compositor) return;
  ASSERT_TRUE(desktop.find_window()) << program->err();
}

// The window needs a moment, and the keys' focus back, before it takes the second Esc.
void ViewerRun::quit_from_full_screen() {
  ASSERT_TRUE(eventually([&] {
    desktop.act({"key", "Escape", "sleep", "0.2"});
    return !program->running();
  })) << program->err();
  quit();
}

void ViewerRun::quit(int status) {
  desktop.key("Escape");
  ASSERT_TRUE(eventually([&] { return !program->running(); })) << program->err();
  const Outcome outcome = program->wait();
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_THAT(outcome.out + outcome.err, ::testing::Not(::testing::ContainsRegex("[Vv]alidation")));
}

::testing::AssertionResult ViewerRun::shows(int x, int y, Rgb colour) {
  Rgb seen{};
  if (eventually([&] { return (seen = desktop.pixel(x, y)) == colour || !program->running(); }) && seen == colour) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << fmt::format("({}, {}) is {}, not {}\n{}", x, y, fmt::join(seen, " "),
                                                      fmt::join(colour, " "), program->err());
}

::testing::AssertionResult ViewerRun::says(const std::string& words) {
  if (eventually([&] { return program->err().contains(words); })) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "it said only: " << program->err();
}

::testing::AssertionResult ViewerRun::is_titled(const std::string& title) {
  if (eventually([&] { return desktop.title() == title; })) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "its title is " << desktop.title() << "\n" << program->err();
}

void ViewerRun::paste(const std::string& text) {
  copier.emplace(Words{"xclip", "-quiet", "-selection", "clipboard", files.write("copied", text)},
                 Words{desktop.variable()});
  ASSERT_TRUE(
      eventually([&] { return run({"xclip", "-o", "-selection", "clipboard"}, {desktop.variable()}).out == text; }));
  desktop.key("ctrl+v");
}

void ViewerRun::save(const std::string& name, const std::string& content) {
  std::filesystem::rename(files.write("saving.tmp", content), files.path(name));
}

}  // namespace fragplay::test
