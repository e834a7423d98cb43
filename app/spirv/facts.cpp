#include "spirv/facts.h"

#include <algorithm>
#include <bit>

#include "spirv/index.h"

namespace fragplay::spirv {
namespace {

class FactFinder {
 public:
  explicit FactFinder(const Spirv& module) : index_(module) {
    for (const Instruction& instruction : index_.head()) note_channel(instruction);
    for (const Instruction& instruction : index_.code()) note_code(instruction);
  }

  Facts facts;

 private:
  [[nodiscard]] bool is_variable_in(Id id, spv::StorageClass storage) const {
    return index_.definition(id).op == spv::OpVariable && index_.definition(id).storage() == storage;
  }

  [[nodiscard]] std::optional<std::uint32_t> channel_of(Id id) const {
    if (!is_variable_in(id, spv::StorageClassUniformConstant)) return std::nullopt;
    const std::uint32_t channel = index_.decoration(id, spv::DecorationBinding).value_or(0) - kFirstChannelBinding;
    return channel < kMaxChannels ? std::optional(channel) : std::nullopt;
  }

  void note_channel(const Instruction& declaration) {
    const auto binding = index_.decoration(declaration.result(), spv::DecorationBinding).value_or(0);
    facts.has_storage |= declaration.op == spv::OpVariable && is_storage_binding(binding);
    const std::optional<std::uint32_t> channel = channel_of(declaration.result());
    if (!channel) return;
    const Id image = index_.part_type(index_.pointee_of(declaration.result()));
    const std::uint32_t dimension = index_.definition(image).dimension();
    facts.channels[*channel] = dimension == spv::DimCube ? TextureShape::cube
                               : dimension == spv::Dim3D ? TextureShape::volume
                                                         : TextureShape::flat;
  }

  void note_code(const Instruction& instruction) {
    switch (instruction.op) {
      case spv::OpKill:
      case spv::OpTerminateInvocation:
      case spv::OpDemoteToHelperInvocation: facts.discards = true; break;
      case spv::OpImageSampleImplicitLod:
      case spv::OpImageSampleProjImplicitLod: facts.samples = facts.samples_implicitly = true; break;
      case spv::OpImageQueryLod: facts.samples = facts.takes_derivatives = true; break;
      case spv::OpImageSampleExplicitLod:
      case spv::OpImageSampleProjExplicitLod:
      case spv::OpImageGather: facts.samples = true; break;
      case spv::OpAccessChain:
      case spv::OpInBoundsAccessChain: note_read(instruction.pointer(), index_.number(instruction.argument(1))); break;
      case spv::OpLoad:
      case spv::OpCopyObject: note_read(instruction.pointer()); break;
      case spv::OpCopyMemory: note_read(instruction.argument(1)); break;
      case spv::OpFunctionCall:
        for (const Id argument : instruction.call_arguments()) note_read(argument);
        break;
      default: facts.takes_derivatives |= instruction.op >= spv::OpDPdx && instruction.op <= spv::OpFwidthCoarse;
    }
  }

  // An array or a struct is taken to reach up to the next member. With no `member`, the whole block is read.
  void note_read(Id pointer, std::optional<std::uint32_t> member = {}) {
    if (const auto channel = channel_of(pointer)) facts.reads_channels.set(*channel);
    if (!is_variable_in(pointer, spv::StorageClassUniform)) return;
    const Id block = index_.pointee_of(pointer);
    const auto offset_of = [&](std::uint32_t part) -> std::size_t {
      return index_.decoration(block, spv::DecorationOffset, part).value_or(0);
    };
    const std::size_t begin = member ? offset_of(*member) : 0;
    std::size_t end = sizeof(Uniforms);
    if (member && index_.part_count(block) <= facts.reads_words.size()) {
      for (std::uint32_t other = 0; other < index_.part_count(block); ++other) {
        if (offset_of(other) > begin) end = std::min(end, offset_of(other));
      }
      const Id type = index_.part_type(block, *member);
      if (index_.part_count(type) == 0 || index_.definition(type).op == spv::OpTypeVector) {
        end = std::min(end, begin + sizeof(float) * std::max(index_.part_count(type), 1U));
      }
    }
    for (std::size_t word = begin / 4; word < end / 4; ++word) facts.reads_words[word] = true;
  }

  Index index_;
};

}  // namespace

bool Facts::sees_alike(const Uniforms& a, const Uniforms& b) const {
  using AllWords = std::array<std::uint32_t, sizeof(Uniforms) / 4>;
  const auto words_of_a = std::bit_cast<AllWords>(a);
  const auto words_of_b = std::bit_cast<AllWords>(b);
  for (std::size_t word = 0; word < reads_words.size(); ++word) {
    if (reads_words[word] && words_of_a[word] != words_of_b[word]) return false;
  }
  return true;
}

Facts facts_of(const Spirv& module) { return FactFinder(module).facts; }

}  // namespace fragplay::spirv
