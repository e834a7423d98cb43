#pragma once

#include "base/error.h"
#include "compiler/project.h"

// The way back: a project's code as shadertoy.com takes it.
namespace fragplay::compiler {

inline constexpr int kSiteChannels = 4;

struct SitePass {
  std::string code;
  // For each of the site's channels in turn, the number of the pass's own. There may be more than the site has.
  std::vector<std::optional<int>> channels;
  bool has_storage_images = false;
  bool samples = false;  // or else it only fetches texels, and no wrap mode matters to it
};

struct SiteCode {
  std::string common;
  std::vector<SitePass> passes;  // one for each of the scene's
  // The first thing that a browser would refuse in that code, at its place in the user's files.
  std::optional<Error> refusal;
};

// Code that is Shadertoy's already keeps its text, with its includes flattened and its parameters as constants. Other
// dialects are wrapped. Throws Error for code that fragplay cannot read either.
[[nodiscard]] SiteCode code_for_site(const Project& project);

}  // namespace fragplay::compiler
