#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/size.h"

struct GLFWwindow;

// What GLFW leaves to the window system.
namespace fragplay::window {

class FramePacer;

// Call it before GLFW starts.
void prepare_window_system();
// Ends GLFW.
void end_window_system();

// Ends a wait for events. From any thread.
void post_empty_event();

// GLFW makes a full-screen window topmost on Windows, also each time that it is restored, so that Alt+Tab would show
// nothing. This undoes that.
void let_other_windows_cover(GLFWwindow* window);

// Has `pacer` released once the next frame that is shown has reached the screen. False where the window system cannot
// tell that. From any thread.
[[nodiscard]] bool request_frame_callback(GLFWwindow* window, FramePacer& pacer);

// Whether the system has a dialog for choosing a file that every program can use.
[[nodiscard]] bool has_open_dialog();
enum class ListedFiles : std::uint8_t { shaders, all };
// Runs it, starting in `folder` unless that is empty. Empty if the user cancels.
[[nodiscard]] std::string ask_for_file(GLFWwindow* owner, const std::string& folder, ListedFiles listed);

// Shows pixels through the window system alone, with neither Vulkan nor GL. For the window's thread.
class NativeSurface {
 public:
  NativeSurface() = default;
  NativeSurface(const NativeSurface&) = delete;
  NativeSurface& operator=(const NativeSurface&) = delete;
  virtual ~NativeSurface() = default;

  // Memory for compose() to fill, valid until the next call.
  [[nodiscard]] virtual std::uint32_t* pixels(Size size) = 0;
  virtual void show() = 0;
  // Whether it may still be used in a window that has a swapchain.
  [[nodiscard]] virtual bool shares_window() const { return true; }
  // The window's present size, if other threads may use this surface too.
  [[nodiscard]] virtual std::optional<Size> size_for_any_thread() const { return {}; }
};

// Throws Error.
[[nodiscard]] std::unique_ptr<NativeSurface> create_native_surface(GLFWwindow* window);

}  // namespace fragplay::window
