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

// What a pass draws into. The flags are for the Image pass: see module_interface.h.
struct CanvasKind {
  TexelFormat format = TexelFormat::rgba8;
  bool keeps_alpha = false;
  bool clamps = false;
};

// An Error names the pass.
[[nodiscard]] LoadedPass load_pass(const Demo& demo, int index, Renderer& renderer, CanvasKind target);

}  // namespace fragplay
