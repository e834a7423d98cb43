#include "playback/module_facts.h"

#include <algorithm>
#include <bit>
#include <map>

#include "demo/spirv_instructions.h"

namespace fragplay {
namespace {

class ModuleInspector {
 public:
  ModuleFacts inspect(const Spirv& module) {
    for (const SpirvInstruction& instruction : instructions_of(module)) {
      note_declaration(instruction);
      note_use(instruction);
    }
    return facts_;
  }

 private:
  using Id = std::uint32_t;

  void note_declaration(const SpirvInstruction& in) {
    switch (in.op) {
      case spv::OpDecorate:
        if (in[1] == spv::DecorationBinding) bindings_[in[0]] = in[2];
        break;
      case spv::OpMemberDecorate:
        if (in[2] == spv::DecorationOffset) member_offsets_[in[0]][in[1]] = in[3];
        break;
      case spv::OpTypeInt:
      case spv::OpTypeFloat: plain_bytes_[in[0]] = in[1] / 8; break;
      case spv::OpTypeVector: plain_bytes_[in[0]] = plain_bytes_[in[1]] * in[2]; break;
      case spv::OpTypeStruct: structs_.emplace(in[0], in); break;
      case spv::OpTypeImage: dimensions_[in[0]] = in[2]; break;
      case spv::OpTypeSampledImage: dimensions_[in[0]] = dimensions_[in[1]]; break;
      case spv::OpTypePointer: pointees_[in[0]] = in[2]; break;
      case spv::OpConstant:
        if (in[2] < facts_.reads_words.size()) small_constants_[in[1]] = in[2];
        break;
      case spv::OpVariable:
        if (in[2] == spv::StorageClassUniform) block_types_[in[1]] = pointees_[in[0]];
        if (in[2] == spv::StorageClassUniformConstant) note_channel(bindings_[in[1]], dimensions_[pointees_[in[0]]]);
        break;
      default: break;
    }
  }

  void note_channel(std::uint32_t binding, std::uint32_t dimension) {
    const std::uint32_t channel = binding - kFirstChannelBinding;
    if (channel >= kMaxChannels) return;
    facts_.channels[channel] = dimension == spv::DimCube ? TextureShape::cube
                               : dimension == spv::Dim3D ? TextureShape::volume
                                                         : TextureShape::flat;
  }

  void note_use(const SpirvInstruction& in) {
    switch (in.op) {
      case spv::OpKill:
      case spv::OpTerminateInvocation:
      case spv::OpDemoteToHelperInvocation: facts_.discards = true; break;
      case spv::OpImageSampleImplicitLod:
      case spv::OpImageSampleProjImplicitLod: facts_.samples = facts_.samples_implicitly = true; break;
      case spv::OpImageSampleExplicitLod:
      case spv::OpImageSampleProjExplicitLod:
      case spv::OpImageGather:
      case spv::OpImageQueryLod: facts_.samples = true; break;
      case spv::OpAccessChain:
      case spv::OpInBoundsAccessChain: note_read(in[2], in[3]); break;
      case spv::OpLoad:
      case spv::OpCopyObject: note_read(in[2], 0); break;
      case spv::OpCopyMemory: note_read(in[1], 0); break;
      default: break;
    }
    if (in.op == spv::OpImageQueryLod || (in.op >= spv::OpDPdx && in.op <= spv::OpFwidthCoarse)) {
      facts_.takes_derivatives = true;
    }
  }

  // An array or a struct is taken to reach up to the next member. With no `member_index`, the whole block is read.
  void note_read(Id pointer, Id member_index) {
    const auto block = block_types_.find(pointer);
    if (block == block_types_.end()) return;
    std::size_t begin = 0;
    std::size_t end = sizeof(Uniforms);
    if (const auto member = small_constants_.find(member_index); member != small_constants_.end()) {
      auto& offsets = member_offsets_[block->second];
      begin = offsets[member->second];
      for (const auto& [other, offset] : offsets) {
        if (offset > begin) end = std::min<std::size_t>(end, offset);
      }
      const auto type = structs_.find(block->second);
      const std::size_t bytes = type == structs_.end() ? 0 : plain_bytes_[type->second[1 + member->second]];
      if (bytes > 0) end = std::min(end, begin + bytes);
    }
    for (std::size_t word = begin / 4; word < end / 4; ++word) facts_.reads_words[word] = true;
  }

  ModuleFacts facts_;
  std::map<Id, std::uint32_t> bindings_, dimensions_, pointees_, small_constants_, block_types_, plain_bytes_;
  std::map<Id, SpirvInstruction> structs_;
  std::map<Id, std::map<std::uint32_t, std::uint32_t>> member_offsets_;
};

}  // namespace

bool ModuleFacts::sees_alike(const Uniforms& a, const Uniforms& b) const {
  using Words = std::array<std::uint32_t, sizeof(Uniforms) / 4>;
  const auto words_of_a = std::bit_cast<Words>(a);
  const auto words_of_b = std::bit_cast<Words>(b);
  for (std::size_t word = 0; word < reads_words.size(); ++word) {
    if (reads_words[word] && words_of_a[word] != words_of_b[word]) return false;
  }
  return true;
}

ModuleFacts inspect_module(const Spirv& module) { return ModuleInspector().inspect(module); }

}  // namespace fragplay
