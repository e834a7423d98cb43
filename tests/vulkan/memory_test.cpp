#include <gtest/gtest.h>
#include <malloc.h>

#include "backend/backend.h"
#include "compiler/compiler.h"
#include "playback/playback.h"

namespace fragplay {
namespace {

// See spirv::kUniformPadding.
TEST(Memory, StaysFlatWhileAShaderBranchesOnItsUniforms) {
  const auto demo = std::make_shared<const Demo>(compiler::compile(compiler::image_project(R"(
      void mainImage(out vec4 o, vec2 p) {
        vec3 point = vec3(p / iResolution.xy, iTime);
        if (iMouse.z > 0.) {
          for (float i = 0.; i < p.x; ++i) point = sin(point.yzx * 3. + i);
        }
        for (int i = 0; i < 8; ++i) point += cos(point.zxy * iResolution.x);
        o.rgb = point;
      })")));
  const Backend backend({.kind = BackendKind::vulkan}, print_message);
  const auto renderer = backend.create_renderer();
  Playback playback(demo, media::kAllDecoders, *renderer, {8, 8});
  const auto bytes_after = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) playback.draw_frame(FixedTimeline().input(frame));
    renderer->finish();
    return mallinfo2().uordblks;
  };
  const std::size_t before = bytes_after(100);
  EXPECT_LT(bytes_after(100), before + (2 << 20));
}

// An abandoned device frees nothing from then on.
TEST(Memory, ACancelledReadDoesNotAbandonABusyDevice) {
  const Backend backend({.kind = BackendKind::vulkan}, print_message);
  const auto renderer = backend.create_renderer();
  const auto large = renderer->create_texture({.layout = {.format = TexelFormat::rgba32f, .size = {4096, 4096}}});
  const auto small = renderer->create_texture({.layout = {.size = {1, 1}}});
  for (int times = 0; times < 60; ++times) renderer->clear(*large);
  renderer->cancel();
  Bytes texel(4);
  EXPECT_THROW(renderer->read(*small, texel), Cancelled);
  renderer->resume();
  renderer->finish();
  EXPECT_FALSE(backend.device()->abandoned());
}

}  // namespace
}  // namespace fragplay
