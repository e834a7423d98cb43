#include "compiler/tree_limits.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "compiler/listing.h"

namespace fragplay::compiler {
namespace {

using namespace glslang;

[[noreturn]] void refuse_past(int line, std::string_view subject, std::size_t limit, std::string_view unit) {
  throw ListingFault{line, fmt::format("{} past the limit of {} {}", subject, limit, unit),
                     "make the shader smaller, or move its data into a texture"};
}

// `members` counts those met so far, because structs of structs grow exponentially.
double count_numbers(const TType& type, int line, int& members, int depth) {
  if (depth > limits::kStructDepth) refuse_past(line, "structs nest", limits::kStructDepth, "levels");
  double count = 0;
  if (type.isStruct()) {
    for (const TTypeLoc& member : *type.getStruct()) {
      if (++members > limits::kStructMembers) refuse_past(line, "the struct is", limits::kStructMembers, "members");
      count += count_numbers(*member.type, line, members, depth + 1);
    }
  } else {
    count = type.isMatrix() ? type.getMatrixCols() * type.getMatrixRows() : type.getVectorSize();
  }
  for (int i = 0; type.isArray() && i < type.getArraySizes()->getNumDims(); ++i) {
    count *= std::max(1, type.getArraySizes()->getDimSize(i));
  }
  return count;
}

double count_numbers(const TType& type, int line) {
  int members = 0;
  return count_numbers(type, line, members, 0);
}

void check_listed_elements(std::size_t count, int line) {
  if (count > limits::kListedElements) refuse_past(line, "the array is", limits::kListedElements, "listed elements");
}

void check_constant_numbers(std::size_t count, int line) {
  if (count > limits::kConstantNumbers) refuse_past(line, "the constants are", limits::kConstantNumbers, "numbers");
}

// Counts the numbers that will be spelt out, and the distinct array types.
class Census : public TIntermTraverser {
 public:
  void visitSymbol(TIntermSymbol* node) override { note(node->getType()); }
  void visitConstantUnion(TIntermConstantUnion* node) override {
    note(node->getType());
    check_constant_numbers(numbers_ += node->getConstArray().size(), 0);
  }
  bool visitAggregate(TVisit, TIntermAggregate* node) override {
    note(node->getType());
    return true;
  }

 private:
  void note(const TType& type) {
    const TTypeList* const members = type.isStruct() ? type.getStruct() : nullptr;
    if (members && structs_.insert(members).second) {
      for (const TTypeLoc& member : *members) note(*member.type);
    }
    if (!type.isArray()) return;
    std::vector<int> shape{type.getBasicType(), type.getVectorSize(), type.getMatrixCols(), type.getMatrixRows()};
    for (int dimension = type.getArraySizes()->getNumDims(); dimension-- > 0;) {
      shape.push_back(type.getArraySizes()->getDimSize(dimension));
      array_types_.emplace(members, shape);
      if (array_types_.size() > limits::kTypes) refuse_past(0, "the pass is", limits::kTypes, "array types");
    }
  }

  std::size_t numbers_ = 0;
  std::set<const TTypeList*> structs_;
  std::set<std::pair<const TTypeList*, std::vector<int>>> array_types_;
};

}  // namespace

void TreeLimits::check_type(const TType& type, int line) {
  if (count_numbers(type, line) * sizeof(float) > limits::kBytesPerPixel) {
    refuse_past(line, "the type is", limits::kBytesPerPixel / limits::kMiB, "MiB for one variable");
  }
}

void TreeLimits::check_initialiser_list(TIntermNode* initialiser, int line) {
  TIntermAggregate* list = initialiser ? initialiser->getAsAggregate() : nullptr;
  if (!list || list->getOp() != EOpNull) return;
  check_listed_elements(list->getSequence().size(), line);
  for (TIntermNode* element : list->getSequence()) check_initialiser_list(element, line);
}

void TreeLimits::add_memory(std::size_t bytes) {
  bytes_ += bytes;
  if (!is_parsed_ && bytes_ > limits::kSyntaxTreeBytes) {
    bytes_ = 0;  // Destructors may allocate on the way out.
    refuse_past(0, "the parsed code is", limits::kSyntaxTreeBytes / limits::kMiB, "MiB");
  }
}

void TreeLimits::add_function(const TFunction& function, int line) {
  if (function.getParamCount() > limits::kFunctionParameters) {
    refuse_past(line, "the function is", limits::kFunctionParameters, "parameters");
  }
  functions_.emplace(function.getMangledName());
  if (functions_.size() > limits::kFunctions) refuse_past(line, "the pass is", limits::kFunctions, "functions");
}

void TreeLimits::add_constructor(const std::vector<TIntermNode*>& arguments, int line) {
  check_listed_elements(arguments.size(), line);
  for (TIntermNode* argument : arguments) {
    if (const auto* constant = argument->getAsConstantUnion()) constructed_numbers_ += constant->getConstArray().size();
  }
  check_constant_numbers(constructed_numbers_, line);
}

void TreeLimits::add_comparison(const TType& type, int line) {
  compared_numbers_ += count_numbers(type, line);
  if (compared_numbers_ > limits::kComparedNumbers) {
    refuse_past(line, "the arrays and structs that are compared are", limits::kComparedNumbers, "numbers");
  }
}

void TreeLimits::check_tree(TIntermNode& root) {
  Census census;
  root.traverse(&census);
  is_parsed_ = true;
}

}  // namespace fragplay::compiler
