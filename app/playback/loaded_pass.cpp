#include "playback/loaded_pass.h"

#include "base/error.h"

namespace fragplay {

LoadedPass load_pass(const Demo& demo, int index, Renderer& renderer, TexelFormat target) {
  const Pass& pass = demo.scene.passes.at(index);
  const Spirv& module = demo.modules.at(index);
  try {
    const spirv::Facts facts = spirv::facts_of(module);
    if (facts.has_storage && pass.kind != PassKind::buffer) {
      throw Error("", "only a buffer pass can have storage images", "draw into a buffer, and show that");
    }
    return {index, &pass, facts, renderer.load_program(module, target)};
  } catch (Error& error) {
    // Changed in place, because callers tell a failing GPU from a bad module by the error's type.
    error = Error(error.file(), pass.name + ": " + error.cause(), error.remedy());
    throw;
  }
}

}  // namespace fragplay
