// Any bytes are refused or decoded, and any module that encodes comes back the same.

#include <cstdlib>

#include "base/error.h"
#include "yariv/yariv.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  Spirv module;
  Bytes encoded;
  try {
    module = yariv::decode({data, size});
    (void)yariv::encode(module, yariv::Strip::yes);
    encoded = yariv::encode(module, yariv::Strip::no);
  } catch (const Error&) {
    return 0;
  }
  if (yariv::decode(encoded) != module) std::abort();
  return 0;
}
