#include "vulkan/device.h"

#include <new>
#include "base/system/process.h"

namespace fragplay::vulkan {
namespace {

// The optional features of a GPU: asks which it has, and chains those for vkCreateDevice.
class OptionalFeatures {
 public:
  explicit OptionalFeatures(VkPhysicalDevice gpu)
      : gpu_(gpu), offered_(enumerate<VkExtensionProperties>([&](std::uint32_t* count, auto items) {
          vkEnumerateDeviceExtensionProperties(gpu, nullptr, count, items);
        })) {}

  // Enables the one `feature` of an extension's `features`, which must outlive this, if the GPU has it.
  template <class Features>
  bool enable(const char* extension, Features& features, VkBool32 Features::* feature) {
    if (!has_extension(offered_, extension)) return false;
    Features found{.sType = features.sType};
    VkPhysicalDeviceFeatures2 query{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &found};
    vkGetPhysicalDeviceFeatures2(gpu_, &query);
    if (!(found.*feature)) return false;
    features.*feature = VK_TRUE;
    features.pNext = std::exchange(chain, &features);
    extensions.push_back(extension);
    return true;
  }

  // One that has no feature to go with it.
  void enable(const char* extension) {
    if (has_extension(offered_, extension)) extensions.push_back(extension);
  }

  void* chain = nullptr;
  std::vector<const char*> extensions;

 private:
  VkPhysicalDevice gpu_;
  std::vector<VkExtensionProperties> offered_;
};

}  // namespace

Device::Device(std::shared_ptr<Instance> instance, const Gpu& gpu) : instance_(std::move(instance)), gpu_(gpu) {
  if (!gpu.queue_family) {
    throw GpuFailure(gpu.name + (instance_->presents() ? " cannot draw in a window" : " cannot draw") +
                     " with Vulkan 1.1");
  }
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(gpu.handle, &properties);
  limits_ = properties.limits;
  vkGetPhysicalDeviceMemoryProperties(gpu.handle, &memory_);

  OptionalFeatures optional(gpu.handle);
  if (instance_->presents()) optional.extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  optional.enable("VK_KHR_portability_subset");  // A driver that has it demands it.

  // A fetch outside a texture must give zero. Only the first of these says which alpha comes with it.
  VkPhysicalDeviceRobustness2FeaturesEXT exact{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT};
  VkPhysicalDeviceImageRobustnessFeatures robust{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_ROBUSTNESS_FEATURES};
  robust_fetches_ =
      optional.enable(VK_EXT_ROBUSTNESS_2_EXTENSION_NAME, exact, &decltype(exact)::robustImageAccess2) ||
      optional.enable(VK_EXT_IMAGE_ROBUSTNESS_EXTENSION_NAME, robust, &decltype(robust)::robustImageAccess);

  VkPhysicalDeviceShaderDemoteToHelperInvocationFeaturesEXT demotion{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES_EXT};
  demotes_ = optional.enable(VK_EXT_SHADER_DEMOTE_TO_HELPER_INVOCATION_EXTENSION_NAME, demotion,
                             &decltype(demotion)::shaderDemoteToHelperInvocation);

  VkPhysicalDeviceShaderTerminateInvocationFeaturesKHR termination{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_TERMINATE_INVOCATION_FEATURES_KHR};
  terminates_ = optional.enable(VK_KHR_SHADER_TERMINATE_INVOCATION_EXTENSION_NAME, termination,
                                &decltype(termination)::shaderTerminateInvocation);

  // The KHR extension took over the NV one's structure and numbers.
  VkPhysicalDeviceComputeShaderDerivativesFeaturesNV derivatives{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COMPUTE_SHADER_DERIVATIVES_FEATURES_NV};
  constexpr std::uint32_t kFirstWithKhrDerivatives = VK_MAKE_API_VERSION(0, 1, 3, 295);
  constexpr auto kQuads = &decltype(derivatives)::computeDerivativeGroupQuads;
  if (optional.enable("VK_NV_compute_shader_derivatives", derivatives, kQuads)) {
    compute_derivatives_ = "SPV_NV_compute_shader_derivatives";
  } else if (!instance_->layers_predate(kFirstWithKhrDerivatives) &&
             optional.enable("VK_KHR_compute_shader_derivatives", derivatives, kQuads)) {
    compute_derivatives_ = "SPV_KHR_compute_shader_derivatives";
  }

  VkPhysicalDeviceFeatures offered;
  vkGetPhysicalDeviceFeatures(gpu.handle, &offered);
  const VkPhysicalDeviceFeatures features{.robustBufferAccess = offered.robustBufferAccess,
                                          .fragmentStoresAndAtomics = offered.fragmentStoresAndAtomics};
  stores_in_fragments_ = offered.fragmentStoresAndAtomics;
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family(),
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = optional.chain,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<std::uint32_t>(optional.extensions.size()),
                                .ppEnabledExtensionNames = optional.extensions.data(),
                                .pEnabledFeatures = &features};
  check(vkCreateDevice(gpu.handle, &info, nullptr, &handle_), "open the GPU");
  vkGetDeviceQueue(handle_, queue_family(), 0, &queue_);
}

Device::~Device() {
  if (abandoned_) {
    static_cast<void>(new (std::nothrow) std::shared_ptr<Instance>(std::move(instance_)));  // leaked with the device
    return;
  }
  vkDeviceWaitIdle(handle_);
  vkDestroyDevice(handle_, nullptr);
}

bool Device::supports(VkFormat format, VkFormatFeatureFlags features) const {
  VkFormatProperties properties;
  vkGetPhysicalDeviceFormatProperties(gpu_.handle, format, &properties);
  return (properties.optimalTilingFeatures & features) == features;
}

VkDeviceMemory Device::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags needed,
                                VkMemoryPropertyFlags wished) const {
  VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  for (const VkMemoryPropertyFlags flags : {needed | wished, needed}) {
    for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
      const VkMemoryType& kind = memory_.memoryTypes[type];
      if (!(requirements.memoryTypeBits >> type & 1) || (kind.propertyFlags & flags) != flags) continue;
      if (requirements.size > memory_.memoryHeaps[kind.heapIndex].size) continue;
      const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                      .allocationSize = requirements.size,
                                      .memoryTypeIndex = type};
      VkDeviceMemory memory = VK_NULL_HANDLE;
      result = vkAllocateMemory(handle_, &info, nullptr, &memory);
      if (result == VK_SUCCESS) return memory;
      break;
    }
  }
  check(result, "allocate memory");
  return VK_NULL_HANDLE;
}

void Device::await_or_abandon(VkFence fence) {
  constexpr std::uint64_t kPatience = 1'000'000'000;
  if (!abandoned_ && vkWaitForFences(handle_, 1, &fence, VK_TRUE, kPatience) == VK_TIMEOUT) abandon();
}

void Device::abandon() {
  if (!abandoned_.exchange(true)) system::skip_exit_handlers();  // The driver's would wait for the GPU.
}

}  // namespace fragplay::vulkan
