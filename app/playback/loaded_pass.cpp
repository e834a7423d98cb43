#include "playback/loaded_pass.h"

#include "base/error.h"
#include "spirv/passes/specialise.h"

namespace fragplay {

LoadedPass load_pass(const Demo& demo, int index, Renderer& renderer, CanvasKind target) {
  const Pass& pass = demo.scene.passes.at(index);
  Spirv module = demo.modules.at(index);
  try {
    if (target.keeps_alpha) spirv::switch_on(module, kKeepsAlphaId);
    if (target.clamps) spirv::switch_on(module, kClampsId);
    const spirv::Facts facts = spirv::facts_of(module);
    if (facts.has_storage && pass.kind != PassKind::buffer) {
      throw Error("", "only a buffer pass can have storage images", "draw into a buffer, and show that");
    }
    return {index, &pass, facts, renderer.load_program(module, target.format)};
  } catch (Error& error) {
    // Changed in place, because callers tell a failing GPU from a bad module by the error's type.
    error = Error(error.file(), pass.name + ": " + error.cause(), error.remedy());
    throw;
  }
}

}  // namespace fragplay
