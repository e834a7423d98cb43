#include <chrono>
#include <ctime>
#include <regex>
#include <thread>

#include "../vulkan/faulty_gpu.h"
#include "viewer_run.h"

namespace fragplay::test {
namespace {

using namespace std::chrono_literals;

class Wayland : public OnBothBackEnds {
 protected:
  [[nodiscard]] bool shows_somewhere(Rgb colour) {
    return eventually([&] {
      for (int y = 0; y < Desktop::kScreen.height; y += 50) {
        for (int x = 0; x < Desktop::kScreen.width; x += 50) {
          if (desktop.pixel(x, y) == colour) return true;
        }
      }
      return false;
    });
  }

  [[nodiscard]] double cpu_seconds() const {
    clockid_t clock{};
    timespec time{};
    EXPECT_TRUE(clock_getcpuclockid(program->pid(), &clock) == 0 && clock_gettime(clock, &time) == 0);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  }

  void expect_sharp_pixels_and_a_true_pointer(int scale) {
    compositor.emplace(desktop, scale);
    const std::string shader = image_shader(R"(
        c.rgb = vec3(mod(iMouse.z > 0. ? iMouse.xy : iResolution.xy, 256.), 64) / 255.;
        if (p == iResolution.xy - .5) c.rgb = vec3(1);)");
    start({files.write("size.glsl", shader), "--scale", "1"});
    const Rgb windowed{320 % 256, 200, 64};
    const Rgb full_screen{800 % 256, 600 % 256, 64};
    ASSERT_TRUE(shows_somewhere(windowed)) << program->err();

    desktop.point_at(400, 300);
    desktop.key("F11");
    ASSERT_TRUE(shows(0, 599, full_screen));
    ASSERT_TRUE(shows(799, 0, kWhite));
    ASSERT_TRUE(shows(798, 0, full_screen));
    desktop.point_at(100, 400);
    desktop.act({"mousedown", "1"});
    ASSERT_TRUE(shows(5, 5, {100, 199, 64}));
    desktop.act({"mouseup", "1"});

    desktop.key("f");
    ASSERT_TRUE(shows_somewhere(windowed));
    quit();
  }
};

INSTANTIATE_TEST_SUITE_P(Window, Wayland, ::testing::Values("interpreter", "vulkan"),
                         [](const auto& instance) { return instance.param; });

TEST_P(Wayland, ShowsEachPixelAndFollowsThePointer) { expect_sharp_pixels_and_a_true_pointer(1); }

TEST_P(Wayland, DoesSoOnAScaledOutputToo) { expect_sharp_pixels_and_a_true_pointer(2); }

TEST_P(Wayland, PlaysWhatIsSavedDroppedOrPasted) {
  compositor.emplace(desktop);
  start({files.write("a.glsl", plain_shader(kRed)), "--full-screen"});
  ASSERT_TRUE(shows(kRed));
  save("a.glsl", plain_shader(kGreen));
  ASSERT_TRUE(shows(kGreen));

  const Process source({DRAG_SOURCE, files.write("dropped.glsl", plain_shader(kBlue))}, compositor->environment());
  ASSERT_TRUE(shows(5, 5, kWhite)) << source.err();
  desktop.point_at(400, 300);
  desktop.act({"mousedown", "1"});
  ASSERT_TRUE(shows(5, 5, kGreen));
  desktop.act({"mousemove_relative", "20", "20", "sleep", "0.2", "mousemove_relative", "20", "20", "mouseup", "1"});
  ASSERT_TRUE(shows(kBlue));

  const Process clipboard({"wl-copy", "--foreground", "--type", "text/plain;charset=utf-8", plain_shader(kRed)},
                          compositor->environment());
  ASSERT_TRUE(eventually([&] {
    desktop.click(400, 300);
    desktop.key("ctrl+v");
    return desktop.pixel(5, 5) == kRed;
  }));
  quit_from_full_screen();
}

TEST_P(Wayland, AHiddenWindowRestsAndIsNotStuck) {
  compositor.emplace(desktop);
  const std::string work = "float a = p.x; for (int i = 0; i < 200; ++i) a = sin(a + iTime);";
  start({files.write("a.glsl", image_shader(work + "c.r = a + 9.;")), "--full-screen", "--scale", "1"});
  ASSERT_TRUE(shows(kRed));
  compositor->set_asleep(true);
  EXPECT_TRUE(eventually([&] {
    const double before = cpu_seconds();
    std::this_thread::sleep_for(3s);  // longer than a pass may stand still
    return cpu_seconds() - before < 0.15;
  }));
  save("a.glsl", plain_shader(kGreen));
  compositor->set_asleep(false);
  ASSERT_TRUE(shows(kGreen));
  EXPECT_THAT(program->err(), ::testing::Not(::testing::HasSubstr("stuck")));
  quit_from_full_screen();
}

// The library gives a new object the lowest free number.
TEST_P(Wayland, LeavesNoObjectBehindInEachFrame) {
  compositor.emplace(desktop);
  start({files.write("a.glsl", plain_shader(kRed)), "--frames", "200", "--max-fps", "1000"}, {"WAYLAND_DEBUG=client"});
  ASSERT_TRUE(eventually([&] { return !program->running(); }));
  const std::string log = program->wait().err;
  const std::regex made("new id wl_callback[@#]([0-9]+)");
  std::vector<int> numbers;
  for (std::sregex_iterator match(log.begin(), log.end(), made), end; match != end; ++match) {
    numbers.push_back(std::stoi(match->str(1)));
  }
  ASSERT_GT(numbers.size(), 200U);
  EXPECT_LT(std::ranges::max(numbers), 100);
}

using WaylandWithFaultyGpu = ViewerRun;

TEST_F(WaylandWithFaultyGpu, ALostOneGivesWayToTheInterpreterInANewWindow) {
  compositor.emplace(desktop);
  start({files.write("a.glsl", plain_shader(kRed)), "--full-screen", "--pipeline", "fragment"},
        faulty_gpu("lost", 150));
  ASSERT_TRUE(says("going on with the interpreter"));
  save("a.glsl", plain_shader(kGreen));
  ASSERT_TRUE(shows(kGreen));
  quit_from_full_screen();
}

}  // namespace
}  // namespace fragplay::test
