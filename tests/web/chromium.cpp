#include "chromium.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include "media/formats.h"

namespace fragplay::test {

Chromium::Chromium(Size viewport) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw std::runtime_error("cannot make a pair of sockets");
  socket_ = ends[0];
  fcntl(socket_, F_SETFD, FD_CLOEXEC);
  // It reads commands from descriptor 3, and answers on 4.
  Words command{"bash", "-c", fmt::format("exec chromium \"$@\" 3<&{0} 4>&{0}", ends[1]), "chromium"};
  command.append_range(Words{"--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile_.path(),
                             "--no-first-run", "--disable-background-networking", "--disable-component-update",
                             "--disable-sync", "--disable-quic", "--no-proxy-server",
                             "--host-resolver-rules=MAP * ~NOTFOUND", "--use-angle=swiftshader",
                             "--enable-unsafe-swiftshader", "--disable-gpu-watchdog", "--disable-audio-output"});
  if (geteuid() == 0) command.emplace_back("--no-sandbox");  // without which it refuses root
  process_.emplace(command);
  close(ends[1]);

  const Json tab = call("Target.createTarget", {{"url", "about:blank"}});
  session_ = call("Target.attachToTarget", {{"targetId", tab["targetId"]}, {"flatten", true}})["sessionId"];
  for (const std::string domain : {"Page", "Runtime", "Log", "Network"}) call(domain + ".enable");
  resize(viewport);
}

// It ends with its pipe, and must have left its profile before that is removed.
Chromium::~Chromium() {
  close(socket_);
  std::ignore = eventually([this] { return !process_->running(); });
}

Json Chromium::receive() {
  for (std::size_t searched = 0;;) {
    if (const std::size_t end = unread_.find('\0', searched); end != std::string::npos) {
      Json message = Json::parse(unread_.substr(0, end));
      unread_.erase(0, end + 1);
      return message;
    }
    searched = unread_.size();
    std::array<char, 65536> piece{};
    const ssize_t count = read(socket_, piece.data(), piece.size());
    if (count <= 0) throw std::runtime_error("Chromium has ended: " + process_->err());
    unread_.append(piece.data(), count);
  }
}

void Chromium::note_event(const Json& event) {
  const std::string kind = event.value("method", "");
  if (kind == "Page.loadEventFired") ++loads_;
  if (kind == "Network.requestWillBeSent") requests_.push_back(event["params"]["request"]["url"]);
  if (kind == "Runtime.exceptionThrown") complaints_.push_back(event["params"].dump());
  if (kind != "Log.entryAdded") return;
  const std::string text = event["params"]["entry"]["text"];
  if (event["params"]["entry"]["level"] == "error" || text.contains("INVALID_")) complaints_.push_back(text);
}

Json Chromium::call(const std::string& method, const Json& parameters) {
  Json command{{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) command["sessionId"] = session_;
  const std::string text = command.dump() + '\0';
  if (send(socket_, text.data(), text.size(), MSG_NOSIGNAL) != std::ssize(text)) {
    throw std::runtime_error("Chromium has ended: " + process_->err());
  }
  Json message = receive();
  for (; message.value("id", 0) != calls_; message = receive()) note_event(message);
  if (message.contains("error")) throw std::runtime_error(method + ": " + message["error"].dump());
  return message["result"];
}

void Chromium::run_first(const std::string& script) {
  call("Page.addScriptToEvaluateOnNewDocument", {{"source", script}});
}

void Chromium::open(const std::string& address) {
  // By way of an empty page, since a change after the # alone would load nothing.
  for (const std::string& next : {std::string("about:blank"), address}) {
    const int before = loads_;
    call("Page.navigate", {{"url", next}});
    if (!eventually([&] { return call("Browser.getVersion").is_object() && loads_ > before; })) {
      throw std::runtime_error(next + " does not load");
    }
  }
}

void Chromium::resize(Size viewport) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", viewport.width}, {"height", viewport.height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

Json Chromium::evaluate(const std::string& expression) {
  Json reply = call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
  if (reply.contains("exceptionDetails")) throw std::runtime_error(expression + ": " + reply["result"].dump());
  return reply["result"]["value"];
}

bool Chromium::sees(const std::string& expression) {
  return eventually([&] { return evaluate(expression) == true; });
}

void Chromium::mouse(const std::string& type, int x, int y) {
  call("Input.dispatchMouseEvent", {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
}

void Chromium::click(const std::string& selector) {
  const Json box = evaluate("document.querySelector(" + Json(selector).dump() + ").getBoundingClientRect().toJSON()");
  if (box["width"] == 0) throw std::runtime_error(selector + " does not show");
  const int x = box["x"].get<int>() + box["width"].get<int>() / 2;
  const int y = box["y"].get<int>() + box["height"].get<int>() / 2;
  mouse("mousePressed", x, y);
  mouse("mouseReleased", x, y);
}

void Chromium::key(int code, bool down) {
  call("Input.dispatchKeyEvent", {{"type", down ? "rawKeyDown" : "keyUp"}, {"windowsVirtualKeyCode", code}});
}

TextureData Chromium::screenshot() {
  const std::string file = profile_.write("screenshot", call("Page.captureScreenshot")["data"].get<std::string>());
  return media::decode_image(bytes_of(run({"base64", "--decode", file}).out));
}

Rgb Chromium::pixel(int x, int y) {
  const TextureData picture = screenshot();
  const std::size_t at = 4 * (static_cast<std::size_t>(y) * picture.layout.size.width + x);
  return {picture.texels.at(at), picture.texels[at + 1], picture.texels[at + 2]};
}

}  // namespace fragplay::test
