#include "vulkan/instance.h"

#include <atomic>

namespace fragplay::vulkan {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";

std::atomic<int> validation_messages{0};

VKAPI_ATTR VkBool32 VKAPI_CALL report_validation(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                                 VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                                 const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
  ++validation_messages;
  print_message(std::string("validation: ") + data->pMessage);
  return VK_FALSE;
}

std::vector<const char*> surface_extensions(const std::vector<VkExtensionProperties>& offered) {
  std::vector<const char*> names;
  for (const char* name : {"VK_KHR_surface", "VK_KHR_xcb_surface", "VK_KHR_xlib_surface", "VK_KHR_wayland_surface",
                           "VK_KHR_win32_surface"}) {
    if (has_extension(offered, name)) names.push_back(name);
  }
  return names;
}

// The version of Vulkan that the validation layers know. Throws Error.
std::uint32_t validation_layers_version() {
  for (const VkLayerProperties& layer : enumerate<VkLayerProperties>(vkEnumerateInstanceLayerProperties)) {
    if (std::string_view(layer.layerName) == kValidationLayer) return layer.specVersion;
  }
  throw Error("", "Vulkan's validation layers are not installed",
              "install them (vulkan-validationlayers on Debian), or leave out --debug");
}

Gpu describe_gpu(VkInstance instance, VkPhysicalDevice handle, const CanPresent& can_present) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(handle, &properties);
  Gpu gpu{handle, properties.deviceName, properties.deviceType};
  if (properties.apiVersion < VK_API_VERSION_1_1) return gpu;

  const auto families = enumerate<VkQueueFamilyProperties>(
      [&](std::uint32_t* count, auto items) { vkGetPhysicalDeviceQueueFamilyProperties(handle, count, items); });
  constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  for (std::uint32_t family = 0; family < families.size() && !gpu.queue_family; ++family) {
    if ((families[family].queueFlags & kNeeded) != kNeeded) continue;
    if (can_present && !can_present(instance, handle, family)) continue;
    gpu.queue_family = family;
    gpu.timestamp_bits = families[family].timestampValidBits;
  }
  return gpu;
}

}  // namespace

Instance::Instance(const InstanceOptions& options) : presents_(options.can_present != nullptr) {
  if (volkInitialize() != VK_SUCCESS) throw GpuFailure("Vulkan cannot start: no loader is installed");

  const auto offered = enumerate<VkExtensionProperties>(
      [](std::uint32_t* count, auto items) { vkEnumerateInstanceExtensionProperties(nullptr, count, items); });
  std::vector<const char*> extensions = presents_ ? surface_extensions(offered) : std::vector<const char*>();
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "fragplay", .apiVersion = VK_API_VERSION_1_1};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  // The loader else hides the drivers that are built over another API, such as MoltenVK.
  if (has_extension(offered, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
    extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
  }

  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = report_validation};
  const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .pNext = &messenger,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronisation};
  if (options.validate) {
    layers_version_ = validation_layers_version();
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    info.pNext = &features;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &kValidationLayer;
  }
  info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
  info.ppEnabledExtensionNames = extensions.data();

  check(vkCreateInstance(&info, nullptr, &handle_), "start");
  volkLoadInstance(handle_);

  try {
    if (options.validate) check(vkCreateDebugUtilsMessengerEXT(handle_, &messenger, nullptr, &messenger_), "validate");
    const auto handles = enumerate<VkPhysicalDevice>([&](std::uint32_t* count, auto items) {
      if (vkEnumeratePhysicalDevices(handle_, count, items) < 0) *count = 0;  // drivers, but none of their GPUs
    });
    for (VkPhysicalDevice handle : handles) gpus_.push_back(describe_gpu(handle_, handle, options.can_present));
  } catch (...) {
    destroy();
    throw;
  }
}

Instance::~Instance() { destroy(); }

void Instance::destroy() {
  if (messenger_) vkDestroyDebugUtilsMessengerEXT(handle_, messenger_, nullptr);
  vkDestroyInstance(handle_, nullptr);
}

int validation_message_count() { return validation_messages; }

}  // namespace fragplay::vulkan
