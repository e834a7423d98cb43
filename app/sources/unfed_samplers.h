#pragma once

#include "base/error.h"
#include "compiler/project.h"

namespace fragplay::sources {

// Nothing feeds a sampler that the code reads, and the user has asked for no substitute.
class UnfedError : public Error {
 public:
  using Error::Error;
};

// Treats such a sampler of a compiled pass as a missing file, and tells `notify`. Throws UnfedError.
void substitute_unfed(Scene& scene, std::size_t pass, const UnfedSampler& sampler, Missing missing,
                      const Notify& notify);

}  // namespace fragplay::sources
