#pragma once

#include "compiler/language.h"
#include "compiler/macros.h"

// The Compute fork of Bonzomatic has two arrays of three images: computeTex, and computeTexBack for the last frame's.
// Each array becomes the planes of one storage image, and each image the number of its plane.
namespace fragplay::sources {

// `stops` is GLSL for whether a pixel may no longer write.
void adapt_compute_images(compiler::Tokens& tokens, compiler::Vocabulary& vocabulary, std::string_view stops);

}  // namespace fragplay::sources
