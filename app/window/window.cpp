#include "window/window.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "window/key_codes.h"
#include "window/window_system.h"

namespace fragplay::window {
namespace {

constexpr std::size_t kLongestTitle = 300;  // in bytes, and then to the end of the character

Error no_window_error() {
  const char* cause = nullptr;
  glfwGetError(&cause);
  return {"", std::string("cannot open a window: ") + (cause ? cause : "the window system refused"),
          "run this on a desktop, or write a picture to a file with `fragplay render SOURCE -o out.png`"};
}

// GLFW's unit for the size of a window and for the pointer is else the pixel.
bool unit_is_point() { return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND; }

float pixels_per_unit(GLFWwindow* window) {
  float scale = 1;
  if (unit_is_point()) glfwGetWindowContentScale(window, &scale, nullptr);
  return scale;
}

Size in_units(Size pixels, float scale) {
  const auto side = [&](int length) {
    return std::max(static_cast<int>(std::lround(static_cast<float>(length) / scale)), 1);
  };
  return {side(pixels.width), side(pixels.height)};
}

// 1280 x 720 points, or less where that would crowd the screen. In GLFW's units.
Size default_window_size() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  float scale = 1;
  Size room{1920, 1080};
  if (monitor) {
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
  }
  const int pixels = std::max(std::min({static_cast<int>(80 * scale), room.width / 18, room.height / 10}), 10);
  const int sixteenth = unit_is_point() ? static_cast<int>(static_cast<float>(pixels) / scale) : pixels;
  return {16 * sixteenth, 9 * sixteenth};
}

// Null if it has been unplugged.
GLFWmonitor* monitor_numbered(int number) {
  int count = 0;
  GLFWmonitor** const monitors = glfwGetMonitors(&count);
  return number < count ? monitors[number] : nullptr;
}

// The monitor under the window's centre; null if there is none at all.
GLFWmonitor* monitor_of(GLFWwindow* window) {
  int x = 0, y = 0, width = 0, height = 0, count = 0;
  glfwGetWindowPos(window, &x, &y);
  glfwGetWindowSize(window, &width, &height);
  x += width / 2;
  y += height / 2;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (int i = 0; i < count; ++i) {
    int left = 0, top = 0;
    glfwGetMonitorPos(monitors[i], &left, &top);
    const GLFWvidmode* mode = glfwGetVideoMode(monitors[i]);
    if (mode && x >= left && x < left + mode->width && y >= top && y < top + mode->height) return monitors[i];
  }
  return glfwGetPrimaryMonitor();
}

// One line of limited length, whatever a shader calls itself.
std::string as_window_title(const std::string& text) {
  std::string title = printable(text);
  std::replace_if(title.begin(), title.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  std::size_t end = kLongestTitle;
  while (end < title.size() && (title[end] & 0xC0) == 0x80) ++end;
  return title.substr(0, end);
}

}  // namespace

Window::Window(const std::string& title, std::optional<Size> size, bool full_screen, std::optional<int> monitor)
    : title_(title), asked_size_(size), asked_monitor_(monitor) {
  prepare_window_system();
  if (!glfwInit()) throw no_window_error();
  size_ = size ? *size : default_window_size();
  try {
    int count = 0;
    glfwGetMonitors(&count);
    if (monitor >= count) {
      throw Error("", "there is no monitor " + std::to_string(*monitor + 1), "the last is " + std::to_string(count));
    }
    create(size_);
    if (monitor) centre_on(monitor_numbered(*monitor));
  } catch (const Error&) {
    end_window_system();
    throw;
  }
  show();
  GLFWmonitor* const screen = current_monitor();
  const GLFWvidmode* mode = screen ? glfwGetVideoMode(screen) : nullptr;
  if (mode && mode->refreshRate >= 24) refresh_rate_ = mode->refreshRate;
  set_full_screen(full_screen);
  if (glfwGetPlatform() != GLFW_PLATFORM_WAYLAND) asked_monitor_.reset();  // From here on, its own place tells.
  events_ = wait_for_events(0);
}

Window::~Window() { end_window_system(); }

void Window::create(Size units) {
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  // So that it keeps its look when it is dragged to another monitor. X11 has one scale for all.
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, glfwGetPlatform() == GLFW_PLATFORM_WIN32);
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "fragplay");
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "fragplay");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "fragplay");
  GLFWwindow* const window =
      glfwCreateWindow(units.width, units.height, as_window_title(title_).c_str(), nullptr, nullptr);
  if (!window) throw no_window_error();
  glfwSetWindowSize(window, units.width, units.height);  // which that hint has scaled
  handle_ = window;
  listen();
}

void Window::centre_on(GLFWmonitor* monitor) {
  int x = 0, y = 0;
  Size room;
  glfwGetMonitorWorkarea(monitor, &x, &y, &room.width, &room.height);
  glfwSetWindowPos(handle_, x + std::max(room.width - size_.width, 0) / 2,
                   y + std::max(room.height - size_.height, 0) / 2);
}

GLFWmonitor* Window::current_monitor() const {
  GLFWmonitor* const asked = asked_monitor_ ? monitor_numbered(*asked_monitor_) : nullptr;
  return asked ? asked : monitor_of(handle_);
}

void Window::show() {
  glfwShowWindow(handle_);
  // The window system may have given another size without a word.
  Size given;
  glfwGetFramebufferSize(handle_, &given.width, &given.height);
  note_size(given);
}

void Window::replace() {
  const bool was_full_screen = full_screen();
  const bool was_closing = closing();
  if (!was_full_screen) note_windowed_place();
  set_full_screen(false);
  hide();
  pacer_.release();
  minimised_ = false;
  pointer_visible_ = true;
  create(windowed_size_);
  glfwSetWindowPos(handle_, windowed_x_, windowed_y_);
  show();
  set_full_screen(was_full_screen);
  if (was_closing) close();
}

void Window::note_windowed_place() {
  glfwGetWindowPos(handle_, &windowed_x_, &windowed_y_);
  windowed_size_ = in_units(size_, pixels_per_unit(handle_));
}

// Wayland tells a window its scale only once it is on the screen.
void Window::keep_asked_size() {
  constexpr double kOpeningSeconds = 2;
  const float scale = pixels_per_unit(handle_);
  if (!asked_size_ || scale == 1) return;
  const Size units = in_units(*std::exchange(asked_size_, {}), scale);
  if (glfwGetTime() < kOpeningSeconds && !full_screen()) glfwSetWindowSize(handle_, units.width, units.height);
}

void Window::listen() {
  static const auto self = [](GLFWwindow* window) { return static_cast<Window*>(glfwGetWindowUserPointer(window)); };
  static const auto post = [](GLFWwindow* window, Event event) { self(window)->events_.push_back(std::move(event)); };
  glfwSetWindowUserPointer(handle_, this);
  glfwSetKeyCallback(handle_, [](GLFWwindow* window, int glfw_key, int scancode, int action, int modifiers) {
    post(window, KeyEvent{.code = key_code(glfw_key, scancode > 0 ? glfwGetKeyName(glfw_key, scancode) : nullptr),
                          .down = action != GLFW_RELEASE,
                          .repeat = action == GLFW_REPEAT,
                          .control = (modifiers & GLFW_MOD_CONTROL) != 0,
                          .shift = (modifiers & GLFW_MOD_SHIFT) != 0});
  });
  glfwSetCharCallback(handle_, [](GLFWwindow* window, unsigned character) { post(window, TextEvent{character}); });
  glfwSetCursorPosCallback(handle_, [](GLFWwindow* window, double x, double y) {
    const double scale = pixels_per_unit(window);
    post(window, MoveEvent{x * scale, y * scale});
  });
  glfwSetCursorEnterCallback(handle_, [](GLFWwindow* window, int entered) {
    if (!entered) post(window, LeaveEvent{});
  });
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* window, int button, int action, int) {
    post(window, ButtonEvent{button, action == GLFW_PRESS});
  });
  glfwSetScrollCallback(handle_, [](GLFWwindow* window, double, double lines) { post(window, ScrollEvent{lines}); });
  glfwSetDropCallback(handle_, [](GLFWwindow* window, int count, const char** paths) {
    post(window, DropEvent{{paths, paths + count}});
  });
  glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* window) { post(window, ExposeEvent{}); });
  glfwSetWindowIconifyCallback(handle_, [](GLFWwindow* window, int iconified) {
    if (window == self(window)->handle_) self(window)->minimised_ = iconified != 0;
    post(window, ExposeEvent{});
  });
  glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* window, int width, int height) {
    if (window == self(window)->handle_) self(window)->note_size({width, height});
    post(window, ExposeEvent{});
  });
}

void Window::note_size(Size size) {
  if (size.width > 0 && size.height > 0) size_ = size;
}

std::vector<Event> Window::wait_for_events(double seconds) {
  if (seconds > 0 && events_.empty()) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
  keep_asked_size();
  if (full_screen()) let_other_windows_cover(handle_);
  return std::exchange(events_, {});
}

void Window::wake() { post_empty_event(); }

float Window::content_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle_, &scale, nullptr);
  return std::clamp(scale, 1.0F, 4.0F);
}

bool Window::closing() const { return glfwWindowShouldClose(handle_) != 0; }

void Window::close() { glfwSetWindowShouldClose(handle_, GLFW_TRUE); }

void Window::hide() { glfwHideWindow(handle_); }

bool Window::full_screen() const { return glfwGetWindowMonitor(handle_) != nullptr; }

void Window::set_full_screen(bool wanted) {
  if (wanted == full_screen()) return;
  if (!wanted) {
    glfwSetWindowMonitor(handle_, nullptr, windowed_x_, windowed_y_, windowed_size_.width, windowed_size_.height, 0);
    return;
  }
  GLFWmonitor* monitor = current_monitor();
  const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
  if (!mode) return;
  note_windowed_place();
  // The desktop's own mode, so that the monitor does not switch.
  glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::set_title(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  glfwSetWindowTitle(handle_, as_window_title(title).c_str());
}

void Window::set_pointer_visible(bool visible) {
  if (std::exchange(pointer_visible_, visible) == visible) return;
  glfwSetInputMode(handle_, GLFW_CURSOR, visible ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN);
}

std::string Window::clipboard() const {
  const char* text = glfwGetClipboardString(handle_);
  return text ? text : "";
}

}  // namespace fragplay::window
