// The compute path is for exporting on data-centre GPUs. A player draws every pass as a fragment shader.
#include "vulkan/compute_module.h"
#include "vulkan/pipeline_probe.h"

namespace fragplay::vulkan {

bool compute_is_faster(const std::shared_ptr<Device>&) { return false; }

std::optional<Spirv> compute_module_from(const Spirv&, TexelFormat, const char*) { return std::nullopt; }

}  // namespace fragplay::vulkan
