#include "desktop.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <stdexcept>
#include <thread>

namespace fragplay::test {

struct Desktop::Connection {
  Display* display = nullptr;
  Window window = 0;

  [[nodiscard]] Window root() const { return DefaultRootWindow(display); }
  [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display, name, False); }

  [[nodiscard]] std::string property(Window owner, const char* name) const {
    Atom type = 0;
    int format = 0;
    unsigned long count = 0;
    unsigned long rest = 0;
    unsigned char* data = nullptr;
    XGetWindowProperty(display, owner, atom(name), 0, 4096, False, AnyPropertyType, &type, &format, &count, &rest,
                       &data);
    if (!data) return {};
    std::string bytes(reinterpret_cast<char*>(data), count * (format == 32 ? sizeof(long) : 1));
    XFree(data);
    return bytes;
  }

  [[nodiscard]] unsigned long number(Window owner, const char* name) const {
    const std::string bytes = property(owner, name);
    unsigned long value = 0;
    if (bytes.size() >= sizeof value) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  void send(const char* type, std::array<unsigned long, 5> values) const {
    XEvent event{.xclient = {.type = ClientMessage, .window = window, .message_type = atom(type), .format = 32}};
    std::ranges::copy(values, event.xclient.data.l);
    XSendEvent(display, window, False, NoEventMask, &event);
    XFlush(display);
  }
};

Desktop::Desktop(int depth)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               std::to_string(kScreen.width) + "x" + std::to_string(kScreen.height) + "x" + std::to_string(depth)}),
      x_(std::make_unique<Connection>()) {
  if (!eventually([&] { return server_.out().ends_with('\n') || !server_.running(); }) || !server_.running()) {
    throw std::runtime_error("Xvfb does not start: " + server_.err());
  }
  const std::string name = ":" + std::to_string(std::stoi(server_.out()));
  variable_ = "DISPLAY=" + name;
  manager_ = std::make_unique<Process>(Words{"openbox", "--sm-disable", "--startup", "echo ready"}, Words{variable_});
  if (!eventually([&] { return manager_->out().ends_with("ready\n"); })) {
    throw std::runtime_error("openbox does not start: " + manager_->err());
  }
  x_->display = XOpenDisplay(name.c_str());
  if (!x_->display) throw std::runtime_error("cannot connect to " + name);
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });  // The window may go at any moment.
  act({"mousemove", "799", "599"});
}

Desktop::~Desktop() {
  XCloseDisplay(x_->display);
  kill(server_.pid(), SIGTERM);  // so that it removes its socket
  server_.wait();
}

bool Desktop::find_window() {
  return eventually([&] {
    int revert = 0;
    XGetInputFocus(x_->display, &x_->window, &revert);
    return x_->window == x_->number(x_->root(), "_NET_ACTIVE_WINDOW") && !title().empty();
  });
}

bool Desktop::find_window_number(int number) {
  const auto windows_of_the_program = [&] {
    const std::string list = run({"xdotool", "search", "--class", "fragplay"}, {variable_}).out;
    return std::ranges::count(list, '\n');
  };
  const auto shown = [&] {
    return run({"xdotool", "search", "--onlyvisible", "--class", "fragplay"}, {variable_}).out;
  };
  return eventually([&] {
    return windows_of_the_program() == number && find_window() && shown() == std::to_string(x_->window) + "\n";
  });
}

bool Desktop::find_screen_filler() {
  return eventually([&] {
    x_->window = x_->number(x_->root(), "_NET_ACTIVE_WINDOW");
    return size() == kScreen;
  });
}

Size Desktop::size() const {
  XWindowAttributes attributes{};
  XGetWindowAttributes(x_->display, x_->window, &attributes);
  return {attributes.width, attributes.height};
}

std::string Desktop::title() const { return x_->property(x_->window, "_NET_WM_NAME"); }

bool Desktop::minimised() const { return x_->number(x_->window, "WM_STATE") == IconicState; }

Rgb Desktop::pixel(int x, int y) const {
  Window child = 0;
  XTranslateCoordinates(x_->display, x_->window, x_->root(), x, y, &x, &y, &child);
  XImage* image = XGetImage(x_->display, x_->root(), x, y, 1, 1, AllPlanes, ZPixmap);
  if (!image) return {-1, -1, -1};
  const unsigned long value = XGetPixel(image, 0, 0);
  const auto channel = [&](unsigned long mask) { return static_cast<int>((value & mask) * 255 / mask); };
  const Rgb colour{channel(image->red_mask), channel(image->green_mask), channel(image->blue_mask)};
  XDestroyImage(image);
  return colour;
}

void Desktop::act(const Words& words) const {
  Words command{"xdotool"};
  for (const std::string& word : words) command.push_back(word == "@" ? std::to_string(x_->window) : word);
  const Outcome outcome = run(command, {variable_});
  // A key that closes the window may leave xdotool with nothing to release it in.
  if (outcome.status != 0 && words[0] != "key") throw std::runtime_error("xdotool failed: " + outcome.err);
}

void Desktop::point_at(int x, int y) const {
  Window child = 0;
  XTranslateCoordinates(x_->display, x_->window, x_->root(), x, y, &x, &y, &child);
  act({"mousemove", std::to_string(x), std::to_string(y)});
}

void Desktop::click(int x, int y) const {
  point_at(x, y);
  act({"click", "1"});
}

void Desktop::drop(const std::string& path) const {
  constexpr unsigned long kVersion = 5;
  Display* display = x_->display;
  const Window source = XCreateSimpleWindow(display, x_->root(), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, x_->atom("XdndSelection"), source, CurrentTime);
  x_->send("XdndEnter", {source, kVersion << 24, x_->atom("text/uri-list")});
  x_->send("XdndDrop", {source});

  XEvent event{};
  if (!eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event); })) {
    throw std::runtime_error("the window did not ask for what was dropped");
  }
  const XSelectionRequestEvent asked = event.xselectionrequest;
  const std::string list = "file://" + path + "\r\n";
  XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
  event.xselection = {.type = SelectionNotify,
                      .requestor = asked.requestor,
                      .selection = asked.selection,
                      .target = asked.target,
                      .property = asked.property};
  XSendEvent(display, asked.requestor, False, NoEventMask, &event);
  XFlush(display);
}

}  // namespace fragplay::test
