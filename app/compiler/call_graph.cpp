#include "compiler/call_graph.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "compiler/listing.h"

namespace fragplay::compiler {

void CallGraph::add(std::string_view caller, std::string_view callee) {
  if (callees_[std::string(caller)].emplace(callee).second && ++size_ > limits::kFunctions) {
    throw ListingFault{
        0,
        fmt::format("the pass is past the limit of {} pairs of a function and one that it calls", limits::kFunctions),
        "merge some of the functions"};
  }
}

std::vector<CallGraph::Call> CallGraph::calls_from_main_outwards() const {
  std::vector<Call> calls;
  std::set<std::string_view> listed;
  const auto list_calls_of = [&](std::string_view caller) {
    const auto found = callees_.find(caller);
    if (found == callees_.end() || !listed.insert(found->first).second) return;
    for (const std::string& callee : found->second) calls.emplace_back(found->first, callee);
  };
  list_calls_of("main(");
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (std::size_t i = 0; i < calls.size(); ++i) list_calls_of(calls[i].second);
  for (const auto& [caller, callees] : callees_) list_calls_of(caller);
  return calls;
}

}  // namespace fragplay::compiler
