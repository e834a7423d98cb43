#pragma once

#include <memory>

#include "playback/renderer.h"
#include "vulkan/resources.h"

namespace fragplay::vulkan {

// Which kind of shader draws a pass. A pass that the device cannot run as a compute shader stays a fragment shader.
enum class Pipeline : std::uint8_t { fragment, compute };

// Draws off screen. Several renderers may share a device, each on its own thread. Any call may throw GpuFailure, after
// which the renderer is only good for destroying.
[[nodiscard]] std::unique_ptr<Renderer> create_renderer(std::shared_ptr<Device> device, Pipeline pipeline);

// The image behind a texture of such a renderer, for a presenter; it lives on while the pointer does. Commands that
// are submitted after Renderer::end_frame() or finish() find all that was drawn. The renderer records a barrier before
// each of its commands, so its later draws wait for reads that were submitted earlier.
[[nodiscard]] std::shared_ptr<const Image> image_of(const Texture& texture);

}  // namespace fragplay::vulkan
