// Some of the browser's rules must act while glslang parses: afterwards, constants are folded and errors
// final. So must the limits on what it builds.

#include <glslang/MachineIndependent/ParseHelper.h>
#include <glslang/MachineIndependent/Scan.h>

#include <algorithm>
#include <cmath>

#include "compiler/declarations.h"
#include "compiler/hook.h"
#include "compiler/listing.h"
#include "compiler/tree_editor.h"

namespace fragplay::compiler {

using namespace glslang;

namespace {

// glslang folds in double precision, and browsers in single: there int(.3 / .1) is 3, not 2.
void round_to_float(TIntermNode* node) {
  const TIntermConstantUnion* constant = node ? node->getAsConstantUnion() : nullptr;
  if (!constant || constant->getBasicType() != EbtFloat || constant->isArray()) return;
  TConstUnionArray values = constant->getConstArray();  // shares them
  for (int i = 0; i < values.size(); ++i) values[i].setDConst(static_cast<float>(values[i].getDConst()));
}

std::vector<TIntermNode*> list_arguments(TIntermNode* arguments, bool single) {
  if (!arguments) return {};
  if (single || !arguments->getAsAggregate()) return {arguments};
  return {arguments->getAsAggregate()->getSequence().begin(), arguments->getAsAggregate()->getSequence().end()};
}

// Returns whether the check passes. If not, the parse ends soon, and the editor holds the fault.
template <class Check>
bool passes(TParseContext& parser, const TSourceLoc& place, const Check& check) {
  if (TreeEditor::current()->attempt(check)) return true;
  parser.error(place, "refused", "", "");
  parser.getScanner()->setEndOfInput();
  return false;
}

// Whether GLSL leaves this component of the result undefined. The arguments are constant floats.
bool is_undefined(TOperator op, const std::vector<TIntermNode*>& arguments, int component) {
  const auto value = [&](std::size_t argument, int index) {
    const TConstUnionArray& values = arguments[argument]->getAsConstantUnion()->getConstArray();
    return values[std::min(index, values.size() - 1)].getDConst();
  };
  const auto at = [&](std::size_t argument) { return value(argument, component); };
  switch (op) {
    case EOpAsin:
    case EOpAcos: return std::abs(at(0)) > 1;
    case EOpAcosh: return at(0) < 1;
    case EOpAtanh: return std::abs(at(0)) >= 1;
    case EOpAtan: return arguments.size() == 2 && at(0) == 0 && at(1) == 0;
    case EOpSqrt: return at(0) < 0;
    case EOpLog:
    case EOpLog2:
    case EOpInverseSqrt: return at(0) <= 0;
    case EOpPow: return at(0) < 0 || (at(0) == 0 && at(1) <= 0);
    case EOpClamp: return at(1) > at(2);
    case EOpSmoothStep: return at(0) >= at(1);
    case EOpNormalize: return value(0, 0) == 0 && value(0, 1) == 0 && value(0, 2) == 0 && value(0, 3) == 0;
    default: return false;
  }
}

}  // namespace

// A variable with no initialiser is zeroed where it is declared. A global const that glslang cannot fold is a variable.
FRAGPLAY_HOOK(HOOK_DECLARE_VARIABLE, TIntermNode*, declare_variable, TParseContext* parser, const TSourceLoc& place,
              TString& name, const TPublicType& written_type, TArraySizes* sizes, TIntermTyped* initialiser) {
  TreeEditor* editor = TreeEditor::current();
  if (!editor || parser->symbolTable.atBuiltInLevel()) {
    return real_declare_variable(parser, place, name, written_type, sizes, initialiser);
  }
  const TIntermSymbol* mark = initialiser ? initialiser->getAsSymbolNode() : nullptr;
  if (mark && mark->getName() == kNoInitialiser) initialiser = nullptr;
  if (!passes(*parser, place, [&] { TreeLimits::check_initialiser_list(initialiser, place.line); })) return nullptr;
  TPublicType type = written_type;
  const TIntermAggregate* list = initialiser ? initialiser->getAsAggregate() : nullptr;
  const bool computed = initialiser && !initialiser->getQualifier().isConstant() && !(list && list->getOp() == EOpNull);
  if (computed && type.qualifier.storage == EvqConst && parser->symbolTable.atGlobalLevel()) {
    type.qualifier.storage = EvqGlobal;
  }
  TIntermNode* assignment = real_declare_variable(parser, place, name, type, sizes, initialiser);

  TSymbol* symbol = parser->symbolTable.find(name);
  const TVariable* variable = symbol ? symbol->getAsVariable() : nullptr;
  if (!variable || parser->getNumErrors() > 0) return assignment;
  const TStorageQualifier storage = variable->getType().getQualifier().storage;
  if (storage != EvqTemporary && storage != EvqGlobal) return assignment;
  if (!passes(*parser, place, [&] { TreeLimits::check_type(variable->getType(), place.line); }) || initialiser)
    return assignment;
  if (variable->getType().containsUnsizedArray()) {
    parser->error(place, "the array needs a size", "", "");
    return assignment;
  }
  return editor->assign_zero(*parser->intermediate.addSymbol(*variable, place));
}

// A shader's function takes the place of a built-in one with the same parameters, whatever their qualifiers and result.
FRAGPLAY_HOOK(HOOK_DECLARE_FUNCTION, TFunction*, declare_function, TParseContext* parser, const TSourceLoc& place,
              TFunction& function, bool prototype) {
  TreeEditor* editor = TreeEditor::current();
  if (!editor || parser->symbolTable.atBuiltInLevel()) return real_declare_function(parser, place, function, prototype);
  passes(*parser, place, [&] { editor->limits.add_function(function, place.line); });
  bool built_in = false;
  const bool replaces = parser->symbolTable.find(function.getMangledName(), &built_in) && built_in;
  if (replaces && parser->symbolTable.insert(function)) return &function;
  return real_declare_function(parser, place, function, prototype);
}

FRAGPLAY_HOOK(HOOK_CHECK_STRUCT, void, check_struct, TParseContext* parser, const TSourceLoc& place,
              const TType& type) {
  if (TreeEditor::current()) passes(*parser, place, [&] { TreeLimits::check_type(type, place.line); });
  real_check_struct(parser, place, type);
}

FRAGPLAY_HOOK(HOOK_CALL_FUNCTION, TIntermTyped*, call_function, TParseContext* parser, const TSourceLoc& place,
              TFunction* function, TIntermNode* arguments) {
  TreeEditor* editor = TreeEditor::current();
  if (editor && (function->getType().isArray() || function->getType().isStruct())) {
    const std::vector<TIntermNode*> listed = list_arguments(arguments, function->getParamCount() == 1);
    if (!passes(*parser, place, [&] { editor->limits.add_constructor(listed, place.line); })) {
      return parser->intermediate.addConstantUnion(0, place);
    }
  }
  return real_call_function(parser, place, function, arguments);
}

FRAGPLAY_HOOK(HOOK_NOTE_CALL, void, note_call, TIntermediate* tree, TInfoSink& log, const TString& caller,
              const TString& callee) {
  TreeEditor* editor = TreeEditor::current();
  if (!editor) return real_note_call(tree, log, caller, callee);
  editor->attempt([&] { editor->calls.add(caller, callee); });
}

// The one hook that throws through glslang, as no parser is at hand to stop. The pool is freed, but not the parser's
// stack.
FRAGPLAY_HOOK(HOOK_ALLOCATE, void*, allocate_in_pool, TPoolAllocator* pool, std::size_t bytes) {
  if (TreeEditor* editor = TreeEditor::current()) editor->limits.add_memory(bytes);
  return real_allocate_in_pool(pool, bytes);
}

FRAGPLAY_HOOK(HOOK_BINARY_MATH, TIntermTyped*, binary_math, TIntermediate* tree, TOperator op, TIntermTyped* left,
              TIntermTyped* right, const TSourceLoc& place) {
  TreeEditor* editor = TreeEditor::current();
  if (!editor) return real_binary_math(tree, op, left, right, place);
  const auto count_comparison = [&] { editor->limits.add_comparison(left->getType(), place.line); };
  if ((left->isArray() || left->isStruct()) && !editor->attempt(count_comparison)) return nullptr;
  round_to_float(left);
  round_to_float(right);
  TIntermTyped* result = real_binary_math(tree, op, left, right, place);
  round_to_float(result);
  return result;
}

// An undefined call with constant arguments folds to zero.
FRAGPLAY_HOOK(HOOK_BUILT_IN_CALL, TIntermTyped*, built_in_call, TIntermediate* tree, const TSourceLoc& place,
              TOperator op, bool unary, TIntermNode* argument_list, const TType& type) {
  if (!TreeEditor::current()) return real_built_in_call(tree, place, op, unary, argument_list, type);
  const std::vector<TIntermNode*> arguments = list_arguments(argument_list, unary);
  std::ranges::for_each(arguments, round_to_float);
  TIntermTyped* result = real_built_in_call(tree, place, op, unary, argument_list, type);
  const auto is_constant_float = [](TIntermNode* node) {
    return node && node->getAsConstantUnion() && node->getAsTyped()->getBasicType() == EbtFloat;
  };
  round_to_float(result);
  if (is_constant_float(result) && std::ranges::all_of(arguments, is_constant_float)) {
    TConstUnionArray values = result->getAsConstantUnion()->getConstArray();
    for (int i = 0; i < values.size(); ++i) {
      if (is_undefined(op, arguments, i)) values[i].setDConst(0);
    }
  }
  return result;
}

FRAGPLAY_HOOK(HOOK_FINISH_TREE, bool, finish_tree, TIntermediate* tree, TIntermNode* root, EShLanguage stage) {
  if (TreeEditor* editor = TreeEditor::current(); editor && root) {
    if (!editor->attempt([&] { editor->finish(*tree); })) return false;
    std::vector<CallGraph::Call> calls = editor->calls.calls_from_main_outwards();
    std::ranges::reverse(calls);  // Each goes to the front.
    TInfoSink unused;
    for (const auto& [caller, callee] : calls) real_note_call(tree, unused, TString(caller), TString(callee));
  }
  return real_finish_tree(tree, root, stage);
}

}  // namespace fragplay::compiler
