#pragma once

// Vulkan's functions are volk's pointers, which Instance fills in. Include this before GLFW.
#include <volk.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"

namespace fragplay::vulkan {

// Vulkan is missing, or the GPU is lost, stuck, out of memory or unable to do something. The interpreter may do better.
class GpuFailure : public Error {
 public:
  explicit GpuFailure(std::string cause) : Error("", std::move(cause), "--backend cpu needs no GPU") {}
};

// The window's surface is gone, but another may be made for it.
class SurfaceLost : public GpuFailure {
 public:
  using GpuFailure::GpuFailure;
};

// Throws GpuFailure, saying "Vulkan cannot `action`" and why, if `result` is an error code.
void check(VkResult result, const char* action);

// What a function such as vkEnumeratePhysicalDevices lists. `list` takes a pointer to the count and one to the items.
template <class Item, class List>
[[nodiscard]] std::vector<Item> enumerate(const List& list) {
  std::uint32_t count = 0;
  list(&count, nullptr);
  std::vector<Item> items(count);
  if (count > 0) list(&count, items.data());
  items.resize(count);
  return items;
}

[[nodiscard]] bool has_extension(const std::vector<VkExtensionProperties>& extensions, std::string_view name);

}  // namespace fragplay::vulkan
