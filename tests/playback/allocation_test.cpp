#include <atomic>
#include <cstdlib>
#include <new>

#include "backend/backend.h"
#include "cpu/cpu_renderer.h"
#include "rig.h"

namespace {
std::atomic<int> allocations{0};
}

void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
  ++allocations;
  return std::malloc(size + 1);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace fragplay::test {
namespace {

TEST(Frames, AllocateNothing) {
  const auto demo = Sketch()
                        .media(picture_of({1, 1}, {1, 2, 3, 4}))
                        .buffer(0, "o = texture(iChannel0, p) + texture(iChannel1, p) + texture(iChannel2, p);",
                                {buffer_input(0, Filter::mipmap), media_input(0), {InputKind::keyboard}})
                        .image("o = texture(iChannel0, p) + texture(iChannel1, p);", {buffer_input(0)});
  // The validation layers allocate, so they stay off.
  const Backend backend({.kind = BackendKind::vulkan}, print_message);
  for (const auto& renderer : std::array{cpu::create_renderer({}), backend.create_renderer()}) {
    Playback playback(demo, media::kAllDecoders, *renderer, {64, 64});
    const auto play = [&](int first) {
      for (int frame = first; frame < first + 20; ++frame) {
        FrameInput input = FixedTimeline().input(frame);
        input.keys[frame] = 255;
        playback.draw_frame(input);
        playback.draw_image({.area = playback.size(), .share = 0.3});
        renderer->finish();
      }
    };
    play(0);
    const int before = allocations;
    play(20);
    const int during = allocations - before;
    EXPECT_EQ(during, 0) << renderer->description();
  }
}

}  // namespace
}  // namespace fragplay::test
