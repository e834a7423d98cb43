#pragma once

#include <array>
#include <memory>

#include "playback/renderer.h"
#include "spirv/facts.h"
#include "vulkan/band_planner.h"
#include "vulkan/resources.h"

namespace fragplay::vulkan {

// A module as a pipeline, with all that a draw needs of it. Its one descriptor set has the uniforms, the channels that
// the module declares, any tables, and for a compute pipeline the target.
struct PassPipeline {
  std::shared_ptr<Device> device;
  std::optional<HostBuffer> tables;
  Owned<VkDescriptorSetLayout> set_layout;
  Owned<VkPipelineLayout> layout;
  Owned<VkRenderPass> render_pass;  // null for a compute pipeline
  Owned<VkPipeline> pipeline;

  [[nodiscard]] bool is_compute() const { return !render_pass.get(); }
};

class PassProgram final : public Program {
 public:
  // With `compute`, it runs as a compute shader where the device can do that.
  PassProgram(std::shared_ptr<Device> device, const Spirv& module, TexelFormat target, bool compute,
              const std::atomic<bool>& cancelled);

  [[nodiscard]] const spirv::Facts& facts() const { return recipe_->facts; }
  // A compute shader needs derivatives to sample a mipmapped channel, so the pipeline can depend on that, and may be
  // compiled only now.
  [[nodiscard]] const std::shared_ptr<PassPipeline>& pipeline(bool samples_mipmaps);
  [[nodiscard]] const std::shared_ptr<BandPlanner>& planner() const { return planner_; }

  struct Recipe {
    std::shared_ptr<Device> device;
    Spirv module;
    spirv::Facts facts;
    TexelFormat target;
    bool compute;
    std::vector<std::uint32_t> tables;  // taken out of the module
  };

 private:
  std::shared_ptr<const Recipe> recipe_;
  const std::atomic<bool>& cancelled_;
  std::array<std::shared_ptr<PassPipeline>, 2> pipelines_;  // without derivatives, and with
  std::shared_ptr<BandPlanner> planner_;
};

}  // namespace fragplay::vulkan
