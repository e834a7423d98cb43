#pragma once

#include <map>
#include <vector>

#include "compiler/interface_variables.h"

namespace fragplay::compiler {

// Finds the channel of each sampler of a pass, and lists those that nothing feeds.
class SamplerBinder {
 public:
  SamplerBinder(const Scene& scene, const Pass& pass, const LineMap& lines)
      : scene_(scene), pass_(pass), lines_(lines) {}

  struct Bound {
    int channel;
    bool is_fed;
  };

  // For one that the code declares. Unless a channel has its name, it is `otherwise`, or -1 for none. Throws
  // SourceFault.
  Bound bind(const InterfaceVariable& variable, int otherwise);
  // For a channel that the code, or a helper of its language, uses without declaring it. The line may be 0.
  void note_use(int channel, std::uint32_t line, const std::string& file);

  [[nodiscard]] const std::vector<UnfedSampler>& unfed() const { return unfed_; }

 private:
  int spare_channel_for(const InterfaceVariable& variable);
  void add_unfed(UnfedSampler sampler);

  const Scene& scene_;
  const Pass& pass_;
  const LineMap& lines_;
  std::map<std::string_view, int> spare_channels_;  // for samplers that nothing can feed, by their type
  int spare_channel_ = kMaxChannels;
  std::vector<UnfedSampler> unfed_;
};

}  // namespace fragplay::compiler
