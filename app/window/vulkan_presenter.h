#pragma once

#include <memory>

#include "vulkan/device.h"
#include "window/frame_pacer.h"
#include "window/presenter.h"

struct GLFWwindow;

namespace fragplay::window {

// The presenter for a renderer on `device`. Its show() queues behind that renderer's work, so it belongs on the
// renderer's thread, after Renderer::end_frame() or finish(). It keeps showing the texture that it took, as that is
// then, and must be destroyed after the renderer, which finds out whether the device is stuck. Any call may throw
// GpuFailure.
[[nodiscard]] std::unique_ptr<Presenter> create_vulkan_presenter(std::shared_ptr<vulkan::Device> device,
                                                                 GLFWwindow* window, FramePacer& pacer,
                                                                 VkPresentModeKHR mode, const Notify& notify);

}  // namespace fragplay::window
