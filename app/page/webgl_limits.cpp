#include "page/webgl_limits.h"

#include <fmt/format.h>

#include "base/error.h"
#include "spirv/facts.h"

namespace fragplay::page {

void refuse_for_webgl(std::string_view what) {
  throw Error("", fmt::format("uses {}, which WebGL 2 lacks", what), "a bundle or a standalone program can play it");
}

void check_fits_webgl(const Spirv& module) {
  if (spirv::facts_of(module).has_storage) refuse_for_webgl("storage images or atomics");
}

}  // namespace fragplay::page
