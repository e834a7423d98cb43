// Any bytes are refused or decoded, and any module that encodes comes back the same. Decoded modules always divide
// into instructions, so they also serve for our own checks of a module that nothing has validated.

#include <cstdlib>

#include "base/error.h"
#include "compiler/validate.h"
#include "spirv/interface_check.h"
#include "yariv/yariv.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  const Spirv module = [&] {
    try {
      return yariv::decode({data, size});
    } catch (const Error&) {
      return Spirv();
    }
  }();
  if (module.empty()) return 0;
  (void)yariv::encode(module, yariv::Strip::yes);
  if (yariv::decode(yariv::encode(module, yariv::Strip::no)) != module) std::abort();
  try {
    compiler::check_playable(module);
    spirv::check_interface(module);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
