#pragma once

#include <nlohmann/json.hpp>

#include "demo/texture_data.h"
#include "support/pixels.h"

namespace fragplay::test {

using Json = nlohmann::json;

// A headless Chromium with one tab, whose WebGL is SwiftShader's. It is driven through its DevTools protocol, on a
// pipe. Calls throw std::runtime_error if they fail.
class Chromium {
 public:
  explicit Chromium(Size viewport);
  Chromium(const Chromium&) = delete;
  Chromium& operator=(const Chromium&) = delete;
  ~Chromium();

  // A method of that protocol, on the tab.
  Json call(const std::string& method, const Json& parameters = Json::object());

  // In each page that is opened from now on, before its own scripts.
  void run_first(const std::string& script);
  // Waits until it has loaded.
  void open(const std::string& address);
  void resize(Size viewport);
  // The value of a JavaScript expression, or of the promise that it gives.
  Json evaluate(const std::string& expression);
  // Whether the expression comes to be true.
  [[nodiscard]] bool sees(const std::string& expression);

  // Points are from the top left. `type` is mousePressed, mouseMoved or mouseReleased.
  void mouse(const std::string& type, int x, int y);
  void click(const std::string& selector);
  void key(int code, bool down);
  // The top row comes first.
  [[nodiscard]] TextureData screenshot();
  [[nodiscard]] Rgb pixel(int x, int y);

  // The addresses of all that pages have asked for, and their uncaught exceptions, errors and WebGL's warnings.
  [[nodiscard]] const Words& requests() const { return requests_; }
  [[nodiscard]] const Words& complaints() const { return complaints_; }

 private:
  [[nodiscard]] Json receive();
  void note_event(const Json& event);

  Scratch profile_;
  int socket_ = -1;
  std::optional<Process> process_;
  std::string session_, unread_;
  int calls_ = 0, loads_ = 0;
  Words requests_, complaints_;
};

}  // namespace fragplay::test
