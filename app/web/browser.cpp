#include "browser.h"

#include <emscripten/bind.h>

#include <deque>
#include <new>

namespace fragplay::web {
namespace {

std::deque<Handler> handlers;  // which grows without moving one that is running
bool has_failed = false;

void call_handler(std::size_t index, const val& event) try {
  if (!has_failed) handlers[index](event);
} catch (const std::exception& error) {
  fail(error);
}

}  // namespace

EMSCRIPTEN_BINDINGS(browser) { emscripten::function("callHandler", &call_handler); }

val document() { return val::global("document"); }
val element(const char* id) { return document().call<val>("getElementById", val(id)); }

val append(const val& parent, const char* tag, const std::string& text) {
  val child = parent.call<val>("appendChild", document().call<val>("createElement", val(tag)));
  child.set("textContent", text);
  return child;
}

void set_attribute(const val& target, const char* name, const std::string& value) {
  target.call<void>("setAttribute", val(name), value);
}

val as_function(Handler handler) {
  handlers.push_back(std::move(handler));
  return val::module_property("callHandler").call<val>("bind", val::null(), handlers.size() - 1);
}

void listen(const val& target, const char* event, Handler handler) {
  target.call<void>("addEventListener", val(event), as_function(std::move(handler)));
}

Bytes take_data_block(const char* name) {
  const val block = val::module_property(name);
  Bytes bytes = emscripten::convertJSArrayToNumberVector<std::uint8_t>(block);
  // Handing its memory to a copy that nobody keeps is the way to free it.
  val options = val::object();
  options.set("transfer", val::array(std::vector{block["buffer"]}));
  val::global("structuredClone")(block["buffer"], options);
  return bytes;
}

void set_state(const char* state) { document()["body"]["dataset"].set("state", val(state)); }
void show_message(const std::string& text) { element("message").set("textContent", text); }

void fail(const std::exception& error) {
  has_failed = true;
  const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  show_message(std::string("The demo cannot play: ") + (lacks_memory ? "there is not enough memory" : error.what()));
  set_state("failed");
}

}  // namespace fragplay::web
