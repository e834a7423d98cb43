#include <cstdlib>
#include <random>
#include <thread>

#include "backend/backend.h"
#include "compiler/compiler.h"
#include "program_maker.h"
#include "shading.h"

namespace fragplay::test {
namespace {

// FRAGPLAY_SEEDS asks for a longer run. Drivers have faults too: Mesa 22.3 miscompiles seed 35, and Mesa 26.2 seed 513.
unsigned seed_count() {
  const char* const wanted = std::getenv("FRAGPLAY_SEEDS");
  return wanted ? std::stoul(wanted) : 32;
}

TEST(RandomPrograms, GiveTheSameIntegersOnEveryTargetAndOnVulkan) {
  const Backend backend({.kind = BackendKind::vulkan, .pipeline = vulkan::Pipeline::fragment}, print_message);
  const auto gpu = backend.create_renderer();
  constexpr Size kSize{70, 35};
  for (unsigned seed = 0; seed < seed_count(); ++seed) {
    const std::string glsl = make_program(seed);
    const Spirv plain = compiler::compile_image(glsl);
    const Spirv packed = compiler::compile_image(glsl, {.goal = compiler::Goal::pack});
    for (const Spirv* module : {&plain, &packed}) expect_valid_after_each_pass(*module);
    const std::vector<Vec4> expected = shade(*gpu, plain, kSize);
    on_each_target([&](Renderer& renderer) {
      EXPECT_TRUE(shade(renderer, plain, kSize) == expected) << "seed " << seed;
      EXPECT_TRUE(shade(renderer, packed, kSize) == expected) << "seed " << seed << ", packed";
    });
    ASSERT_FALSE(HasFailure()) << glsl;
  }
}

TEST(RandomPrograms, GiveNearlyTheSameFloatsOnEveryTargetAndOnVulkan) {
  const Backend backend({.kind = BackendKind::vulkan, .pipeline = vulkan::Pipeline::fragment}, print_message);
  const auto gpu = backend.create_renderer();
  for (unsigned seed = 0; seed < seed_count(); ++seed) {
    const std::string glsl = make_float_program(seed);
    const Spirv module = compiler::compile_image(glsl);
    expect_valid_after_each_pass(module);
    const std::vector<Vec4> expected = shade(*gpu, module);
    on_each_target([&](Renderer& renderer) {
      const std::vector<Vec4> pixels = shade(renderer, module);
      for (std::size_t index = 0; index < pixels.size() && !HasFailure(); ++index) {
        EXPECT_THAT(pixels[index], testing::Pointwise(testing::FloatNear(2e-4F), expected[index])) << "seed " << seed;
      }
    });
    ASSERT_FALSE(HasFailure()) << glsl;
  }
}

// A damaged module may loop for ever, so its draw is cancelled after a while.
void draw_briefly(const Spirv& module) {
  const auto renderer = cpu::create_renderer({.threads = 1});
  const std::jthread canceller([&](const std::stop_token& stop) {
    for (int tick = 0; tick < 100 && !stop.stop_requested(); ++tick)
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    renderer->cancel();
  });
  try {
    (void)shade(*renderer, module);
  } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): it ran, which is all that is asked
  }
}

TEST(RandomPrograms, WhenDamagedAreRefusedOrRun) {
  int refused = 0;
  int ran = 0;
  for (unsigned seed = 0; seed < seed_count() / 4; ++seed) {
    const Spirv whole =
        compiler::compile_image(make_program(seed), {.goal = seed % 2 ? compiler::Goal::pack : compiler::Goal::play});
    std::mt19937 random(seed);
    for (int trial = 0; trial < 60; ++trial) {
      Spirv module = whole;
      std::uint32_t& word = module[random() % module.size()];
      word = trial % 3 == 0   ? word ^ 1U << random() % 32
             : trial % 3 == 1 ? word + random() % 9 - 4
                              : random() % whole[3];
      try {
        draw_briefly(module);
        ++ran;
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 50);
  EXPECT_GT(ran, 50);
}

}  // namespace
}  // namespace fragplay::test
