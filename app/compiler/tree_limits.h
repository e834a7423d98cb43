#pragma once

#include <glslang/MachineIndependent/SymbolTable.h>

#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace fragplay::compiler {

// Counts what one shader makes glslang build, where a little code can cost much time or memory. The hooks report to
// it, and each call throws ListingFault at a limit: see TreeEditor::attempt().
class TreeLimits {
 public:
  static void check_type(const glslang::TType& type, int line);
  // `initialiser` may be null.
  static void check_initialiser_list(TIntermNode* initialiser, int line);

  void add_memory(std::size_t bytes);
  void add_function(const glslang::TFunction& function, int line);
  // Of an array or struct. Constructors of constructors can multiply a constant's size at each step.
  void add_constructor(const std::vector<TIntermNode*>& arguments, int line);
  // Of whole arrays or structs, which takes instructions for each number.
  void add_comparison(const glslang::TType& type, int line);
  // Of the finished tree: counts what glslang's SPIR-V builder will make of it, since that cannot be stopped midway.
  void check_tree(TIntermNode& root);

 private:
  std::size_t bytes_ = 0;
  std::set<std::string> functions_;
  std::size_t constructed_numbers_ = 0;
  double compared_numbers_ = 0;
  bool is_parsed_ = false;
};

}  // namespace fragplay::compiler
