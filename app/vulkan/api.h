#pragma once

// Vulkan's functions are volk's pointers, which Instance fills in. Include this before GLFW.
#include <volk.h>

#include <string>
#include <utility>

#include "base/error.h"

namespace fragplay::vulkan {

// Vulkan is missing, or the GPU is lost, stuck, out of memory or unable to do something. The interpreter may do better.
class GpuFailure : public Error {
 public:
  explicit GpuFailure(std::string cause) : Error("", std::move(cause), "--backend cpu needs no GPU") {}
};

// Throws GpuFailure, saying "Vulkan cannot `action`" and why, if `result` is an error code.
void check(VkResult result, const char* action);

}  // namespace fragplay::vulkan
