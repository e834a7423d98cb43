#pragma once

#include <memory>

#include "demo/demo.h"
#include "playback/renderer.h"
#include "spirv/facts.h"

namespace fragplay {

// A pass of a demo, which must outlive this, ready to be drawn.
struct LoadedPass {
  int index = 0;  // into Scene::passes
  const Pass* pass = nullptr;
  spirv::Facts facts;
  std::shared_ptr<Program> program;
};

// An Error names the pass.
[[nodiscard]] LoadedPass load_pass(const Demo& demo, int index, Renderer& renderer, TexelFormat target);

}  // namespace fragplay
