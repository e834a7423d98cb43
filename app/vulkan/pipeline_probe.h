#pragma once

#include <memory>

#include "vulkan/device.h"

namespace fragplay::vulkan {

// Times one shader both ways on this device. Data-centre GPUs have few graphics units, and run compute shaders many
// times faster. Only such a clear lead counts, and the shader is always the same one, so that a machine picks the same
// pipeline, and draws the same pixels, in every run. Throws GpuFailure, also if the GPU or its driver is stuck.
[[nodiscard]] bool compute_is_faster(const std::shared_ptr<Device>& device);

}  // namespace fragplay::vulkan
