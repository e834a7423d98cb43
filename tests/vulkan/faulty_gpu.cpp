// Stands in front of the Vulkan loader, and passes off whatever device there is as a discrete GPU with a fault.
//
//   GPU_FAULT        of the device:   lost, stuck, memory, slow-fragments, no-float-filter, no-robustness, unopenable,
//                                     weak, weak-and-clockless, portability
//                    of its compiler: pipeline, compute-pipeline, endless-compile, one-endless-compile
//                    of the surface:  surface-lost, out-of-date, suboptimal, srgb-only, sizeless, no-swapchain, locked
//                    or forbidden, which aborts as soon as Vulkan is touched; or watched, which only reports
//   GPU_FAULT_AFTER  for lost, stuck, locked and one-endless-compile: how many command buffers are submitted before
//   GPU_SECOND       how the name of a device starts that passes for an integrated GPU, and ends the fault once opened
//
// What a test could not see otherwise is added, a line each time, to the file that GPU_LOG names.
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <vulkan/vulkan.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace {

using namespace std::chrono_literals;

std::atomic<int> submissions{0};
std::atomic<bool> on_second_gpu{false};

bool fault_is(std::string_view name) {
  const char* fault = std::getenv("GPU_FAULT");
  return fault && name == fault && !on_second_gpu;
}

bool has_struck(std::string_view name) {
  const char* after = std::getenv("GPU_FAULT_AFTER");
  return fault_is(name) && submissions > (after ? std::atoi(after) : 0);
}

bool is_weak() { return fault_is("weak") || fault_is("weak-and-clockless"); }

void report(const std::string& event) {
  if (const char* log = std::getenv("GPU_LOG")) std::ofstream(log, std::ios::app) << event << '\n';
}

// The loader's function that `wrapper` stands in front of.
template <auto wrapper>
PFN_vkVoidFunction original = nullptr;

template <auto wrapper>
auto real() {
  return reinterpret_cast<decltype(wrapper)>(original<wrapper>);
}

template <auto wrapper>
PFN_vkVoidFunction wrap(PFN_vkVoidFunction function) {
  original<wrapper> = function;
  return reinterpret_cast<PFN_vkVoidFunction>(wrapper);
}

constexpr std::string_view kPortabilitySubset = "VK_KHR_portability_subset";

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* callbacks,
                         VkInstance* instance) {
  const bool hidden = fault_is("portability") && !(info->flags & VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR);
  return hidden ? VK_ERROR_INCOMPATIBLE_DRIVER : real<create_instance>()(info, callbacks, instance);
}

VkResult list_extensions(VkPhysicalDevice gpu, const char* layer, uint32_t* count, VkExtensionProperties* extensions) {
  const VkResult result = real<list_extensions>()(gpu, layer, count, extensions);
  if (!fault_is("portability")) return result;
  if (extensions) std::strcpy(extensions[*count].extensionName, kPortabilitySubset.data());
  ++*count;
  return result;
}

void get_properties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties* properties) {
  real<get_properties>()(gpu, properties);
  const char* second_name = std::getenv("GPU_SECOND");
  const bool second = second_name && std::string_view(properties->deviceName).starts_with(second_name);
  properties->deviceType = second ? VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU : VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  std::strcpy(properties->deviceName, second ? "Second GPU" : "Faulty GPU");
  if (is_weak()) properties->limits.timestampPeriod = 1;
}

void get_families(VkPhysicalDevice gpu, uint32_t* count, VkQueueFamilyProperties* families) {
  real<get_families>()(gpu, count, families);
  if (families && fault_is("weak-and-clockless")) families->timestampValidBits = 0;
}

VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* callbacks,
                       VkDevice* device) {
  VkPhysicalDeviceProperties properties;
  get_properties(gpu, &properties);
  on_second_gpu = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  std::vector<const char*> extensions(info->ppEnabledExtensionNames,
                                      info->ppEnabledExtensionNames + info->enabledExtensionCount);
  const bool has_subset = std::erase(extensions, kPortabilitySubset) > 0;
  if (fault_is("unopenable") || fault_is("portability") != has_subset) return VK_ERROR_INITIALIZATION_FAILED;
  VkDeviceCreateInfo without_subset = *info;
  without_subset.enabledExtensionCount = static_cast<uint32_t>(extensions.size());
  without_subset.ppEnabledExtensionNames = extensions.data();
  return real<create_device>()(gpu, &without_subset, callbacks, device);
}

void get_features(VkPhysicalDevice gpu, VkPhysicalDeviceFeatures2* features) {
  if (!fault_is("no-robustness")) real<get_features>()(gpu, features);
}

void get_format(VkPhysicalDevice gpu, VkFormat format, VkFormatProperties* properties) {
  real<get_format>()(gpu, format, properties);
  if (fault_is("no-float-filter") && format == VK_FORMAT_R32G32B32A32_SFLOAT) {
    properties->optimalTilingFeatures &= ~VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
  }
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* callbacks,
                  VkDeviceMemory* memory) {
  if (fault_is("memory") && info->allocationSize >= 1 << 20) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  return real<allocate>()(device, info, callbacks, memory);
}

VkResult create_graphics(VkDevice device, VkPipelineCache cache, uint32_t count,
                         const VkGraphicsPipelineCreateInfo* infos, const VkAllocationCallbacks* callbacks,
                         VkPipeline* pipelines) {
  static std::atomic<bool> has_hung{false};
  if (fault_is("endless-compile") || (has_struck("one-endless-compile") && !has_hung.exchange(true))) {
    report("compiling for ever");
    std::this_thread::sleep_for(1h);
  }
  if (fault_is("pipeline")) return VK_ERROR_UNKNOWN;
  return real<create_graphics>()(device, cache, count, infos, callbacks, pipelines);
}

VkResult create_compute(VkDevice device, VkPipelineCache cache, uint32_t count,
                        const VkComputePipelineCreateInfo* infos, const VkAllocationCallbacks* callbacks,
                        VkPipeline* pipelines) {
  if (fault_is("pipeline") || fault_is("compute-pipeline")) return VK_ERROR_UNKNOWN;
  return real<create_compute>()(device, cache, count, infos, callbacks, pipelines);
}

// What has been recorded and submitted, for the faults that depend on that.
struct Work {
  struct Recording {
    int draws = 0;
    std::chrono::nanoseconds weak_time{};
  };

  std::mutex mutex;
  std::map<VkCommandBuffer, Recording> recordings;
  std::map<std::pair<VkQueryPool, uint32_t>, uint64_t> weak_timestamps;
  std::set<VkFence> unawaited;  // of submissions that draw passes
  VkFence locked_image = VK_NULL_HANDLE;
  std::chrono::steady_clock::time_point unlocked_at;
} work;

void draw(VkCommandBuffer commands, uint32_t vertices, uint32_t instances, uint32_t vertex, uint32_t instance) {
  if (fault_is("slow-fragments")) std::this_thread::sleep_for(100ms);
  real<draw>()(commands, vertices, instances, vertex, instance);
}

void note_drawing(VkCommandBuffer commands, int64_t texels) {
  constexpr auto kWeakTimePerTexel = 20us;
  const std::lock_guard lock(work.mutex);
  ++work.recordings[commands].draws;
  work.recordings[commands].weak_time += kWeakTimePerTexel * texels;
}

void set_scissor(VkCommandBuffer commands, uint32_t first, uint32_t count, const VkRect2D* area) {
  note_drawing(commands, int64_t{area->extent.width} * area->extent.height);
  real<set_scissor>()(commands, first, count, area);
}

void dispatch(VkCommandBuffer commands, uint32_t columns, uint32_t rows, uint32_t layers) {
  note_drawing(commands, int64_t{64} * columns * rows);
  real<dispatch>()(commands, columns, rows, layers);
}

void write_timestamp(VkCommandBuffer commands, VkPipelineStageFlagBits stage, VkQueryPool pool, uint32_t query) {
  if (fault_is("weak-and-clockless")) std::abort();
  const std::lock_guard lock(work.mutex);
  work.weak_timestamps[{pool, query}] = work.recordings[commands].weak_time.count();
  real<write_timestamp>()(commands, stage, pool, query);
}

VkResult get_query_results(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count, size_t size, void* data,
                           VkDeviceSize stride, VkQueryResultFlags flags) {
  if (!is_weak()) return real<get_query_results>()(device, pool, first, count, size, data, stride, flags);
  const std::lock_guard lock(work.mutex);
  for (uint32_t i = 0; i < count; ++i) static_cast<uint64_t*>(data)[i] = work.weak_timestamps[{pool, first + i}];
  return VK_SUCCESS;
}

// Reports "DRAWS MILLISECONDS EARLIER": what a submission of passes holds, and how many such the host has not awaited.
void note_submission(const VkSubmitInfo& info, VkFence fence) {
  std::unique_lock lock(work.mutex);
  const Work::Recording recording = std::exchange(work.recordings[*info.pCommandBuffers], {});
  const bool presents = info.signalSemaphoreCount > 0;
  if (presents || recording.draws == 0 || !(is_weak() || fault_is("watched"))) return;
  report(std::to_string(recording.draws) + " " + std::to_string(recording.weak_time / 1ms) + " " +
         std::to_string(work.unawaited.size()));
  work.unawaited.insert(fence);
  lock.unlock();
  if (is_weak()) std::this_thread::sleep_for(recording.weak_time);
}

bool screen_is_locked() { return std::chrono::steady_clock::now() < work.unlocked_at; }

VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* infos, VkFence fence) {
  if (count > 0 && infos->commandBufferCount > 0) {
    ++submissions;
    note_submission(*infos, fence);
    if (screen_is_locked() && infos->signalSemaphoreCount > 0) report("the queue waits for a locked screen");
  }
  return has_struck("lost") ? VK_ERROR_DEVICE_LOST : real<submit>()(queue, count, infos, fence);
}

VkResult wait_for_fences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all, uint64_t timeout) {
  if (has_struck("stuck") || (*fences == work.locked_image && screen_is_locked())) {
    std::this_thread::sleep_for(std::chrono::nanoseconds(timeout / 2));
    return VK_TIMEOUT;
  }
  const VkResult result = real<wait_for_fences>()(device, count, fences, all, timeout);
  const std::lock_guard lock(work.mutex);
  if (result == VK_SUCCESS) work.unawaited.erase(*fences);
  return has_struck("lost") ? VK_ERROR_DEVICE_LOST : result;
}

VkResult wait_idle(VkDevice device) {
  if (has_struck("stuck")) std::this_thread::sleep_for(1h);
  return real<wait_idle>()(device);
}

VkResult get_surface_formats(VkPhysicalDevice gpu, VkSurfaceKHR surface, uint32_t* count, VkSurfaceFormatKHR* formats) {
  const VkResult result = real<get_surface_formats>()(gpu, surface, count, formats);
  if (fault_is("srgb-only") && formats) {
    std::for_each_n(formats, *count, [](VkSurfaceFormatKHR& one) { one.format = VK_FORMAT_B8G8R8A8_SRGB; });
  }
  return result;
}

// A Wayland surface has no size of its own, and takes that of its swapchain.
VkResult get_surface_capabilities(VkPhysicalDevice gpu, VkSurfaceKHR surface, VkSurfaceCapabilitiesKHR* can) {
  const VkResult result = real<get_surface_capabilities>()(gpu, surface, can);
  if (fault_is("sizeless")) can->currentExtent = {UINT32_MAX, UINT32_MAX};
  return result;
}

VkResult create_swapchain(VkDevice device, const VkSwapchainCreateInfoKHR* info, const VkAllocationCallbacks* callbacks,
                          VkSwapchainKHR* swapchain) {
  if (fault_is("suboptimal")) report("new swapchain");
  if (fault_is("no-swapchain")) return VK_ERROR_INITIALIZATION_FAILED;
  return real<create_swapchain>()(device, info, callbacks, swapchain);
}

// What the surface answers in place of a success, to a function that counts its `calls`.
VkResult surface_fault(int& calls, int failing_call) {
  if (fault_is("suboptimal")) return VK_SUBOPTIMAL_KHR;
  if (++calls != failing_call) return VK_SUCCESS;
  if (fault_is("surface-lost")) return VK_ERROR_SURFACE_LOST_KHR;
  return fault_is("out-of-date") ? VK_ERROR_OUT_OF_DATE_KHR : VK_SUCCESS;
}

VkResult acquire(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout, VkSemaphore semaphore, VkFence fence,
                 uint32_t* index) {
  static int calls = 0;
  const VkResult fault = surface_fault(calls, 7);
  if (fault < 0) return fault;
  // It gives the image at once, but does not let go of it for longer than a pass may stand still.
  if (has_struck("locked") && work.unlocked_at == decltype(work.unlocked_at)()) {
    work.unlocked_at = std::chrono::steady_clock::now() + 3s;
    work.locked_image = fence;
    report("locked");
  }
  const VkResult result = real<acquire>()(device, swapchain, timeout, semaphore, fence, index);
  return result == VK_SUCCESS ? fault : result;
}

VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
  static int calls = 0;
  const VkResult result = real<present>()(queue, info);
  return result == VK_SUCCESS ? surface_fault(calls, 10) : result;
}

}  // namespace

extern "C" PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* wanted) {
  if (fault_is("forbidden")) std::abort();
  static const auto get = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      dlsym(dlopen(REAL_LOADER, RTLD_NOW | RTLD_LOCAL), "vkGetInstanceProcAddr"));
  const PFN_vkVoidFunction function = get(instance, wanted);
  const std::string_view name = function ? wanted : "";
  if (name == "vkCreateInstance") return wrap<create_instance>(function);
  if (name == "vkEnumerateDeviceExtensionProperties") return wrap<list_extensions>(function);
  if (name == "vkGetPhysicalDeviceProperties") return wrap<get_properties>(function);
  if (name == "vkGetPhysicalDeviceFeatures2") return wrap<get_features>(function);
  if (name == "vkGetPhysicalDeviceFormatProperties") return wrap<get_format>(function);
  if (name == "vkAllocateMemory") return wrap<allocate>(function);
  if (name == "vkCreateGraphicsPipelines") return wrap<create_graphics>(function);
  if (name == "vkCreateComputePipelines") return wrap<create_compute>(function);
  if (name == "vkGetPhysicalDeviceQueueFamilyProperties") return wrap<get_families>(function);
  if (name == "vkCreateDevice") return wrap<create_device>(function);
  if (name == "vkCmdSetScissor") return wrap<set_scissor>(function);
  if (name == "vkCmdDispatch") return wrap<dispatch>(function);
  if (name == "vkCmdWriteTimestamp") return wrap<write_timestamp>(function);
  if (name == "vkGetQueryPoolResults") return wrap<get_query_results>(function);
  if (name == "vkCmdDraw") return wrap<draw>(function);
  if (name == "vkQueueSubmit") return wrap<submit>(function);
  if (name == "vkWaitForFences") return wrap<wait_for_fences>(function);
  if (name == "vkDeviceWaitIdle") return wrap<wait_idle>(function);
  if (name == "vkGetPhysicalDeviceSurfaceFormatsKHR") return wrap<get_surface_formats>(function);
  if (name == "vkGetPhysicalDeviceSurfaceCapabilitiesKHR") return wrap<get_surface_capabilities>(function);
  if (name == "vkCreateSwapchainKHR") return wrap<create_swapchain>(function);
  if (name == "vkAcquireNextImageKHR") return wrap<acquire>(function);
  if (name == "vkQueuePresentKHR") return wrap<present>(function);
  return function;
}
