#pragma once

#include <unordered_map>
#include <vector>

#include "cpu/translate/module.h"

namespace fragplay::cpu {

// What translation needs to know of a function before it starts on it.
struct FlowFacts {
  FlowFacts(const Module& module, const Function& function);

  // The ids that may be used outside the block that defines them.
  std::vector<Id> crossing_ids;
  // For each loop header: the blocks of its body, in order, from which no path repeats the loop, such as the shading
  // in `if (hit) { ...; break; }`. Placed after the loop, they run once a tile instead of in every round with a hit.
  std::unordered_map<Id, std::vector<Id>> loop_tails;
};

}  // namespace fragplay::cpu
