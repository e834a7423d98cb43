#pragma once

#include <array>

#include "compiler/preprocessor.h"
#include "compiler/site/site.h"

namespace fragplay::compiler {

using SamplerTypes = std::array<std::string_view, kSiteChannels>;

// What WebGL 2 would refuse in the tokens of a pass, after the site's own declarations and then ours. It changes the
// tokens. Throws an Error that names no file at the compiler's limits.
[[nodiscard]] std::optional<SourceFault> browser_refusal(PassKind kind, const SamplerTypes& channels,
                                                         const std::string& declarations, PassCode& code);

}  // namespace fragplay::compiler
