#include "demo/channel_reads.h"

#include <map>

#include "demo/spirv_instructions.h"

namespace fragplay {

std::bitset<kMaxChannels> channels_read_by(const Spirv& module) {
  std::map<std::uint32_t, std::uint32_t> channel_of_variable;
  std::bitset<kMaxChannels> read;
  const auto note_use = [&](std::uint32_t id) {
    if (const auto found = channel_of_variable.find(id); found != channel_of_variable.end()) read.set(found->second);
  };
  for (const SpirvInstruction& in : instructions_of(module)) {
    if (in.op == spv::OpDecorate && in[1] == spv::DecorationBinding && in[2] - kFirstChannelBinding < kMaxChannels) {
      channel_of_variable[in[0]] = in[2] - kFirstChannelBinding;
    } else if (in.op == spv::OpLoad || in.op == spv::OpCopyObject) {
      note_use(in[2]);
    } else if (in.op == spv::OpFunctionCall) {
      for (std::size_t argument = 3; argument < in.operands.size(); ++argument) note_use(in[argument]);
    }
  }
  return read;
}

}  // namespace fragplay
