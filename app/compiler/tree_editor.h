#pragma once

#include <glslang/MachineIndependent/localintermediate.h>

#include <exception>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include "compiler/call_graph.h"
#include "compiler/constant_tables.h"
#include "compiler/tree_limits.h"

namespace fragplay::compiler {

// Builds the browser's guarantees into the syntax tree of one shader. While it lives, the hooks (hook.h)
// report to it whatever glslang does on this thread.
class TreeEditor {
 public:
  TreeEditor();
  TreeEditor(const TreeEditor&) = delete;
  TreeEditor& operator=(const TreeEditor&) = delete;
  ~TreeEditor();

  // Null if there is none on this thread.
  [[nodiscard]] static TreeEditor* current();

  // Edits a whole tree: zeroes `out` parameters and missing results, clamps indices, reads plain operands last, and
  // moves constant arrays into tables().
  void finish(glslang::TIntermediate& tree);

  [[nodiscard]] glslang::TIntermTyped* zero(const glslang::TType& type);
  [[nodiscard]] glslang::TIntermTyped* assign_zero(glslang::TIntermSymbol& variable);
  [[nodiscard]] glslang::TIntermSymbol* temporary(const glslang::TType& type);
  // A global variable that will hold the constant.
  [[nodiscard]] glslang::TIntermSymbol* table(const glslang::TIntermConstantUnion& constant);

  [[nodiscard]] const ConstantTables& tables() const { return tables_; }

  // glslang is built without exceptions, so one that passed through it would leak. This runs `work` unless a fault is
  // held, holds the one that it throws, and returns whether all is well.
  template <class Work>
  bool attempt(const Work& work) {
    try {
      if (!fault_) work();
    } catch (...) {
      fault_ = std::current_exception();
    }
    return !fault_;
  }
  // Once glslang has returned.
  void throw_held_fault() const {
    if (fault_) std::rethrow_exception(fault_);
  }

  TreeLimits limits;
  CallGraph calls;
  std::unordered_map<std::u32string, unsigned> constant_ids;  // see builder_hooks.cpp

 private:
  std::exception_ptr fault_;
  ConstantTables tables_;
  // From a constant's values and type to its table and variable.
  std::map<std::pair<const void*, std::string>, std::pair<std::size_t, long long>> table_of_;
  long long next_id_ = 1LL << 48;  // beyond the parser's own
};

}  // namespace fragplay::compiler
