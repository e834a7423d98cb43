#pragma once

#include <map>
#include <set>

#include "spirv/instruction.h"

namespace fragplay::spirv {

// `starts`, and all that `edges` lead to from them: a call graph's callers or callees.
[[nodiscard]] inline std::set<Id> reachable_from(Words starts, const std::multimap<Id, Id>& edges) {
  std::set<Id> reached;
  while (!starts.empty()) {
    const Id node = starts.back();
    starts.pop_back();
    if (!reached.insert(node).second) continue;
    for (auto [edge, end] = edges.equal_range(node); edge != end; ++edge) starts.push_back(edge->second);
  }
  return reached;
}

}  // namespace fragplay::spirv
