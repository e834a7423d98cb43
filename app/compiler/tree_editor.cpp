#include "compiler/tree_editor.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <string>
#include <unordered_map>

namespace fragplay::compiler {
namespace {

using namespace glslang;

thread_local TreeEditor* current_editor = nullptr;

TIntermSymbol* make_symbol(long long id, const std::string& name, const TType& type, TStorageQualifier storage) {
  auto* symbol = new TIntermSymbol(id, TString(name.begin(), name.end()), type);
  symbol->getQualifier().clear();
  symbol->getQualifier().storage = storage;
  return symbol;
}

TIntermTyped* make_assignment(const TIntermSymbol& variable, TIntermTyped* value) {
  auto* assignment = new TIntermBinary(EOpAssign);
  assignment->setLeft(new TIntermSymbol(variable.getId(), variable.getName(), variable.getType()));
  assignment->setRight(value);
  assignment->setType(variable.getType());
  assignment->getQualifier().makeTemporary();
  return assignment;
}

TIntermTyped* make_aggregate(TOperator op, const TType& type, const std::vector<TIntermNode*>& children) {
  auto* aggregate = new TIntermAggregate(op);
  aggregate->getSequence().assign(children.begin(), children.end());
  aggregate->setType(type);
  aggregate->getQualifier().makeTemporary();
  return aggregate;
}

bool selects_fixed_part(TOperator op) {
  return op == EOpIndexDirect || op == EOpIndexDirectStruct || op == EOpVectorSwizzle;
}

// The variable of which `node` is the whole or a part. Null if it is anything else.
TIntermSymbol* variable_of(TIntermNode* node, bool through_computed_indices) {
  while (TIntermBinary* part = node->getAsBinaryNode()) {
    if (!selects_fixed_part(part->getOp()) && !(through_computed_indices && part->getOp() == EOpIndexIndirect)) break;
    node = part->getLeft();
  }
  return node->getAsSymbolNode();
}

bool is_written(TStorageQualifier parameter) { return parameter == EvqOut || parameter == EvqInOut; }

// What the trees that it is shown may write. Every variable's declaration counts as one write.
class Writes : public TIntermTraverser {
 public:
  std::unordered_map<long long, int> counts;
  std::unordered_map<long long, TIntermConstantUnion*> constant_arrays;  // assigned to whole variables
  // Time goes on with each write and each call.
  int now = 0;
  std::unordered_map<long long, int> last_writes;
  int last_call = 0;

  bool visitBinary(TVisit, TIntermBinary* node) override {
    if (!node->modifiesState()) return true;
    note(node->getLeft());
    const TIntermSymbol* whole = node->getLeft()->getAsSymbolNode();
    TIntermConstantUnion* constant = node->getRight()->getAsConstantUnion();
    if (whole && constant && node->getType().containsArray()) {
      const TStorageQualifier storage = whole->getQualifier().storage;
      if (storage == EvqGlobal || storage == EvqTemporary) constant_arrays[whole->getId()] = constant;
    }
    return true;
  }

  bool visitUnary(TVisit, TIntermUnary* node) override {
    if (node->modifiesState()) note(node->getOperand());
    return true;
  }

  bool visitAggregate(TVisit, TIntermAggregate* node) override {
    if (node->getOp() == EOpFunctionCall) last_call = ++now;
    const TQualifierList& parameters = node->getQualifierList();
    for (std::size_t i = 0; i < std::min(parameters.size(), node->getSequence().size()); ++i) {
      if (is_written(parameters[i])) note(node->getSequence()[i]);
    }
    return true;
  }

 private:
  void note(TIntermNode* target) {
    const TIntermSymbol* variable = variable_of(target, true);
    if (!variable) return;
    ++counts[variable->getId()];
    last_writes[variable->getId()] = ++now;
  }
};

// Visits children first.
class Edits : public TIntermTraverser {
 public:
  Edits(TreeEditor& editor, TIntermediate& tree) : TIntermTraverser(false, false, true), editor_(editor), tree_(tree) {
    tree.getTreeRoot()->traverse(&writes_);
    std::erase_if(writes_.constant_arrays, [&](const auto& entry) { return writes_.counts[entry.first] > 1; });
  }

  // An array that only its declaration writes is as good as const.
  void visitSymbol(TIntermSymbol* node) override {
    read_at_[node] = so_far_.now;
    const auto found = writes_.constant_arrays.find(node->getId());
    if (found == writes_.constant_arrays.end()) return;
    const TIntermSymbol* table = editor_.table(*found->second);
    std::construct_at(node, table->getId(), table->getName(), table->getType());
  }

  bool visitUnary(TVisit visit, TIntermUnary* node) override { return so_far_.visitUnary(visit, node); }

  bool visitBinary(TVisit visit, TIntermBinary* node) override {
    const TOperator op = node->getOp();
    std::vector<TIntermNode*> operands{node->getLeft(), node->getRight()};
    if (op == EOpIndexIndirect) {
      operands[1] = clamped_index(node->getRight(), node->getLeft()->getType());
      if (node->getLeft()->isArray() || node->getLeft()->isMatrix()) operands[0] = tabled(operands[0]);
    } else if (node->modifiesState()) {
      if (node->getType().containsArray()) operands[1] = tabled(operands[1]);
    } else if (!selects_fixed_part(op) && op != EOpLogicalAnd && op != EOpLogicalOr) {
      read_variables_last(operands);
    }
    node->setLeft(operands[0]->getAsTyped());
    node->setRight(operands[1]->getAsTyped());
    return so_far_.visitBinary(visit, node);
  }

  bool visitAggregate(TVisit visit, TIntermAggregate* node) override {
    TIntermSequence& children = node->getSequence();
    switch (node->getOp()) {
      case EOpFunction: complete_function(*node); break;
      case EOpNull:
      case EOpScope:
      case EOpSequence: std::erase_if(children, fills_table); break;
      case EOpLinkerObjects:  // Else glslang would emit every constant, used or not.
        std::erase_if(children, [](TIntermNode* child) {
          const TStorageQualifier storage = child->getAsTyped()->getQualifier().storage;
          return storage == EvqConst || storage == EvqGlobal;
        });
        break;
      case EOpFunctionCall:  // glslang reads these arguments last already.
        for (TIntermNode*& argument : children) {
          if (argument->getAsTyped()->isArray()) argument = tabled(argument);
        }
        break;
      case EOpParameters:
      case EOpComma: break;
      default:
        if (std::ranges::none_of(node->getQualifierList(), is_written)) read_variables_last(children);
    }
    return so_far_.visitAggregate(visit, node);
  }

 private:
  static bool fills_table(TIntermNode* statement) {
    TIntermBinary* assignment = statement ? statement->getAsBinaryNode() : nullptr;
    if (!assignment || assignment->getOp() != EOpAssign) return false;
    const TIntermSymbol* target = assignment->getLeft()->getAsSymbolNode();
    return target && target->getName().starts_with(kTableVariable);
  }

  TIntermNode* tabled(TIntermNode* node) {
    return node->getAsConstantUnion() ? editor_.table(*node->getAsConstantUnion()) : node;
  }

  TIntermTyped* clamped_index(TIntermTyped* index, const TType& indexed) {
    const int last = (indexed.isArray()    ? indexed.getOuterArraySize()
                      : indexed.isMatrix() ? indexed.getMatrixCols()
                                           : indexed.getVectorSize()) -
                     1;
    const TSourceLoc& place = index->getLoc();
    if (index->getBasicType() == EbtUint) {
      return make_aggregate(EOpMin, index->getType(),
                            {index, tree_.addConstantUnion(static_cast<unsigned>(last), place)});
    }
    return make_aggregate(EOpClamp, index->getType(),
                          {index, tree_.addConstantUnion(0, place), tree_.addConstantUnion(last, place)});
  }

  // Whether the operand is a variable that the operands after it may write.
  bool has_changed_since_read(TIntermNode* operand) {
    const TIntermSymbol* variable = variable_of(operand, false);
    const auto read = read_at_.find(variable);
    if (read == read_at_.end()) return false;
    const bool calls_may_write = variable->getQualifier().storage == EvqGlobal && writes_.counts[variable->getId()] > 1;
    return so_far_.last_writes[variable->getId()] > read->second ||
           (calls_may_write && so_far_.last_call > read->second);
  }

  // In `a + f()`, where f changes a, the browser reads a after the call. That is `(t = f(), a) + t`.
  template <class Operands>
  void read_variables_last(Operands& operands) {
    const auto changes = [this](TIntermNode* operand) { return has_changed_since_read(operand); };
    const std::size_t first_changed = std::ranges::find_if(operands, changes) - operands.begin();
    if (first_changed == operands.size()) return;

    std::vector<TIntermNode*> steps;
    for (std::size_t i = first_changed + 1; i < operands.size(); ++i) {
      if (variable_of(operands[i], false) || operands[i]->getAsConstantUnion()) continue;
      TIntermSymbol* result = editor_.temporary(operands[i]->getAsTyped()->getType());
      steps.push_back(make_assignment(*result, operands[i]->getAsTyped()));
      operands[i] = result;
    }
    steps.push_back(operands[first_changed]);
    operands[first_changed] = make_aggregate(EOpComma, steps.back()->getAsTyped()->getType(), steps);
  }

  // The children of a function are its parameters, then its statements.
  void complete_function(TIntermAggregate& function) {
    TIntermSequence& children = function.getSequence();
    const TIntermAggregate* body = children.size() > 1 ? children.back()->getAsAggregate() : nullptr;
    const bool ends_with_jump = body && !body->getSequence().empty() && body->getSequence().back()->getAsBranchNode();
    if (function.getBasicType() != EbtVoid && !ends_with_jump) {
      children.push_back(new TIntermBranch(EOpReturn, editor_.zero(function.getType())));
    }
    for (TIntermNode* child : children.front()->getAsAggregate()->getSequence()) {
      TIntermSymbol& parameter = *child->getAsSymbolNode();
      if (parameter.getQualifier().storage != EvqOut || parameter.getType().containsOpaque()) continue;
      if (parameter.getName().empty()) parameter.changeId(editor_.temporary(parameter.getType())->getId());
      children.insert(children.begin() + 1, editor_.assign_zero(parameter));
    }
  }

  TreeEditor& editor_;
  TIntermediate& tree_;
  Writes writes_;
  Writes so_far_;  // of the nodes that have been visited, in the order in which they run
  std::unordered_map<const TIntermSymbol*, int> read_at_;  // the time of so_far_ at each use of a variable
};

std::uint32_t bits_of(const TConstUnion& scalar) {
  switch (scalar.getType()) {
    case EbtBool: return scalar.getBConst();
    case EbtInt: return static_cast<std::uint32_t>(scalar.getIConst());
    case EbtUint: return scalar.getUConst();
    default: return std::bit_cast<std::uint32_t>(static_cast<float>(scalar.getDConst()));
  }
}

}  // namespace

TreeEditor::TreeEditor() { current_editor = this; }
TreeEditor::~TreeEditor() { current_editor = nullptr; }
TreeEditor* TreeEditor::current() { return current_editor; }

void TreeEditor::finish(TIntermediate& tree) {
  Edits edits(*this, tree);
  tree.getTreeRoot()->traverse(&edits);
  limits.check_tree(*tree.getTreeRoot());
}

TIntermTyped* TreeEditor::zero(const TType& type) {
  if (type.isArray() || type.isStruct()) return make_symbol(next_id_++, std::string(kZeroVariable), type, EvqGlobal);
  TConstUnion scalar;
  switch (type.getBasicType()) {
    case EbtBool: scalar.setBConst(false); break;
    case EbtInt: scalar.setIConst(0); break;
    case EbtUint: scalar.setUConst(0); break;
    default: scalar.setDConst(0);
  }
  auto* constant = new TIntermConstantUnion(TConstUnionArray(type.computeNumComponents(), scalar), type);
  constant->getQualifier().storage = EvqConst;
  return constant;
}

TIntermTyped* TreeEditor::assign_zero(TIntermSymbol& variable) {
  return make_assignment(variable, zero(variable.getType()));
}

TIntermSymbol* TreeEditor::temporary(const TType& type) {
  return make_symbol(next_id_++, "_fpTemporary", type, EvqTemporary);
}

TIntermSymbol* TreeEditor::table(const TIntermConstantUnion& constant) {
  // Every use of a const variable shares its values, but a constructor may give them another type.
  const TConstUnionArray& values = constant.getConstArray();
  TString type_name;
  constant.getType().appendMangledName(type_name);
  const auto [entry, is_new] = table_of_.try_emplace({&values[0], type_name.c_str()}, tables_.size(), next_id_++);
  if (is_new) {
    auto& bits = tables_.emplace_back(constant.getType().computeNumComponents());
    for (int i = 0; i < std::min<int>(values.size(), bits.size()); ++i) bits[i] = bits_of(values[i]);
  }
  const auto [index, id] = entry->second;
  return make_symbol(id, std::string(kTableVariable) + std::to_string(index), constant.getType(), EvqGlobal);
}

}  // namespace fragplay::compiler
