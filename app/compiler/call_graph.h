#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fragplay::compiler {

// Which functions call which, by glslang's names for them. glslang looks for those that main() reaches by sweeping its
// list of calls until nothing changes, which takes cubic time unless callers come first. So it gets the list from here.
class CallGraph {
 public:
  using Call = std::pair<std::string_view, std::string_view>;

  // Throws ListingFault at the limit.
  void add(std::string_view caller, std::string_view callee);
  // Each call once, and after one that leads to it from main(), if any does.
  [[nodiscard]] std::vector<Call> calls_from_main_outwards() const;

 private:
  std::map<std::string, std::set<std::string>, std::less<>> callees_;
  std::size_t size_ = 0;
};

}  // namespace fragplay::compiler
