#pragma once

#include <initializer_list>

#include "base/thread_pool.h"
#include "cpu/simd/machine.h"

namespace fragplay::cpu {

// Makes each texel of `to` a linear sample of `from` at its own centre. Slices are blended only if `to` has fewer.
void shrink_level(const Level& from, const Level& to, bool floats, ThreadPool& pool);

void average_texels(std::initializer_list<const std::uint8_t*> texels, std::uint8_t* result, bool floats);

}  // namespace fragplay::cpu
