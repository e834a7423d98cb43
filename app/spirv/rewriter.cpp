#include "spirv/rewriter.h"

#include <cstring>

namespace fragplay::spirv {

Rewriter::Rewriter(const Spirv& module)
    : old_(module), header_(module.begin(), module.begin() + kHeaderWords), next_id_(old_.bound()) {}

void Rewriter::copy_head() {
  for (const Instruction& instruction : old_.head()) add_to_head(instruction.op, instruction.operands);
}

Words& Rewriter::section_for(spv::Op op) {
  switch (op) {
    case spv::OpCapability: return capabilities_;
    case spv::OpExtension: return extensions_;
    case spv::OpExtInstImport:
    case spv::OpMemoryModel: return model_;
    case spv::OpEntryPoint:
    case spv::OpExecutionMode: return entry_;
    case spv::OpSource:
    case spv::OpSourceContinued:
    case spv::OpSourceExtension:
    case spv::OpString:
    case spv::OpName:
    case spv::OpMemberName:
    case spv::OpModuleProcessed:
    case spv::OpDecorate:
    case spv::OpMemberDecorate:
    case spv::OpDecorationGroup:
    case spv::OpGroupDecorate:
    case spv::OpGroupMemberDecorate:
    case spv::OpDecorateString:
    case spv::OpMemberDecorateString: return annotations_;
    default: return declarations_;
  }
}

void Rewriter::add_to_head(spv::Op op, WordSpan operands) {
  append_instruction(section_for(op), op, {}, operands);
  if (op == spv::OpConstant && operands.size() == 3) constants_.emplace(Words{operands[0], operands[2]}, operands[1]);
  if (op < spv::OpTypeVoid || op > spv::OpTypeFunction || operands.empty()) return;
  if (op == spv::OpTypeInt || op == spv::OpTypeFloat) scalar_types_.insert(operands[0]);
  Words key(operands.begin(), operands.end());
  key[0] = op;
  types_.emplace(std::move(key), operands[0]);
}

void Rewriter::add_code(spv::Op op, WordSpan operands) { append_instruction(code_, op, {}, operands); }

Words Rewriter::with_result(Id result_type, Operands operands) {
  Words words{result_type, new_id()};
  words.insert(words.end(), operands);
  return words;
}

Id Rewriter::compute(spv::Op op, Id result_type, Operands operands) {
  const Words words = with_result(result_type, operands);
  add_code(op, words);
  return words[1];
}

Id Rewriter::compute_glsl(GLSLstd450 function, Id result_type, Operands operands) {
  Words words = with_result(result_type, {old_.glsl_set(), function});
  words.insert(words.end(), operands);
  add_code(spv::OpExtInst, words);
  return words[1];
}

Id Rewriter::constant(Id type, const Words& operands) {
  Words words{type};
  words.insert(words.end(), operands.begin(), operands.end());
  const auto [entry, is_new] = constants_.try_emplace(words, next_id_);
  if (!is_new) return entry->second;
  words.insert(words.begin() + 1, new_id());
  const spv::Op op = scalar_types_.contains(type) ? spv::OpConstant : spv::OpConstantComposite;
  add_to_head(operands.empty() ? spv::OpConstantNull : op, words);
  return entry->second;
}

Id Rewriter::declare(spv::Op op, Id result_type, Operands operands) {
  const Words words = with_result(result_type, operands);
  add_to_head(op, words);
  return words[1];
}

Id Rewriter::add_variable(spv::StorageClass storage, Id held) {
  return declare(spv::OpVariable, pointer_to(storage, held), {storage});
}

Id Rewriter::add_resource(spv::StorageClass storage, Id held, std::uint32_t binding) {
  const Id variable = add_variable(storage, held);
  add_to_head(spv::OpDecorate, {variable, spv::DecorationDescriptorSet, 0});
  add_to_head(spv::OpDecorate, {variable, spv::DecorationBinding, binding});
  return variable;
}

Id Rewriter::type(spv::Op op, Operands operands) {
  Words words{op};
  words.insert(words.end(), operands);
  if (const auto known = types_.find(words); known != types_.end()) return known->second;
  words[0] = new_id();
  add_to_head(op, words);
  return words[0];
}

Words Rewriter::literal_string(std::string_view text) {
  Words words(text.size() / 4 + 1);
  std::memcpy(words.data(), text.data(), text.size());
  return words;
}

Spirv Rewriter::assemble() const {
  Spirv module = header_;
  module[kBoundWord] = next_id_;
  for (const Words* section : {&capabilities_, &extensions_, &model_, &entry_, &annotations_, &declarations_, &code_}) {
    module.insert(module.end(), section->begin(), section->end());
  }
  return module;
}

}  // namespace fragplay::spirv
