#include "vulkan/api.h"

#include <algorithm>

namespace fragplay::vulkan {
namespace {

std::string reason_for(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "the GPU is out of memory";
    case VK_ERROR_DEVICE_LOST: return "the GPU was lost";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "no driver is installed";
    case VK_ERROR_INITIALIZATION_FAILED: return "the driver failed to start";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window was lost";
    default: return "the driver answered with error " + std::to_string(result);
  }
}

}  // namespace

void check(VkResult result, const char* action) {
  if (result >= 0) return;
  const std::string cause = std::string("Vulkan cannot ") + action + ": " + reason_for(result);
  if (result == VK_ERROR_SURFACE_LOST_KHR) throw SurfaceLost(cause);
  throw GpuFailure(cause);
}

bool has_extension(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
  return std::any_of(extensions.begin(), extensions.end(), [&](const auto& one) { return name == one.extensionName; });
}

}  // namespace fragplay::vulkan
