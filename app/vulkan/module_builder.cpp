#include "vulkan/module_builder.h"

#include <cstring>

namespace fragplay::vulkan {

ModuleBuilder::ModuleBuilder(const Spirv& module)
    : old_(instructions_of(module)),
      header_(module.begin(), module.begin() + kSpirvHeaderWords),
      next_id_(module[kSpirvBoundWord]) {
  while (head_length_ < old_.size() && old_[head_length_].op != spv::OpFunction) ++head_length_;
}

ModuleBuilder::Words& ModuleBuilder::section_for(spv::Op op) {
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

void ModuleBuilder::add_to_head(spv::Op op, std::span<const std::uint32_t> operands) {
  append_instruction(section_for(op), op, {}, operands);
  if (op < spv::OpTypeVoid || op > spv::OpTypeFunction || operands.empty()) return;
  Words key(operands.begin(), operands.end());
  key[0] = op;
  types_.emplace(std::move(key), operands[0]);
}

void ModuleBuilder::add_code(spv::Op op, std::span<const std::uint32_t> operands) {
  append_instruction(code_, op, {}, operands);
}

ModuleBuilder::Words ModuleBuilder::with_result(Id result_type, Operands operands) {
  Words words{result_type, new_id()};
  words.insert(words.end(), operands);
  return words;
}

ModuleBuilder::Id ModuleBuilder::compute(spv::Op op, Id result_type, Operands operands) {
  const Words words = with_result(result_type, operands);
  add_code(op, words);
  return words[1];
}

ModuleBuilder::Id ModuleBuilder::declare(spv::Op op, Id result_type, Operands operands) {
  const Words words = with_result(result_type, operands);
  add_to_head(op, words);
  return words[1];
}

ModuleBuilder::Id ModuleBuilder::add_variable(spv::StorageClass storage, Id held) {
  return declare(spv::OpVariable, pointer_to(storage, held), {storage});
}

ModuleBuilder::Id ModuleBuilder::add_resource(spv::StorageClass storage, Id held, std::uint32_t binding) {
  const Id variable = add_variable(storage, held);
  add_to_head(spv::OpDecorate, {variable, spv::DecorationDescriptorSet, 0});
  add_to_head(spv::OpDecorate, {variable, spv::DecorationBinding, binding});
  return variable;
}

ModuleBuilder::Id ModuleBuilder::type(spv::Op op, Operands operands) {
  Words words{op};
  words.insert(words.end(), operands);
  if (const auto known = types_.find(words); known != types_.end()) return known->second;
  words[0] = new_id();
  add_to_head(op, words);
  return words[0];
}

ModuleBuilder::Words ModuleBuilder::literal_string(std::string_view text) {
  Words words(text.size() / 4 + 1);
  std::memcpy(words.data(), text.data(), text.size());
  return words;
}

Spirv ModuleBuilder::assemble() const {
  Spirv module = header_;
  module[kSpirvBoundWord] = next_id_;
  for (const Words* section : {&capabilities_, &extensions_, &model_, &entry_, &annotations_, &declarations_, &code_}) {
    module.insert(module.end(), section->begin(), section->end());
  }
  return module;
}

}  // namespace fragplay::vulkan
