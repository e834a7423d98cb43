#pragma once

#include <memory>

#include "vulkan/vulkan_renderer.h"

namespace fragplay {

// The fragment pipeline, unless compute shaders are several times as fast, as on data-centre GPUs, which have few
// graphics units. It takes some milliseconds to measure. Throws GpuFailure.
[[nodiscard]] vulkan::Pipeline choose_pipeline(const std::shared_ptr<vulkan::Device>& device);

}  // namespace fragplay
