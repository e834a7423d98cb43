#pragma once

#include <emscripten/val.h>

#include <functional>
#include <string>

#include "base/bytes.h"

// The few idioms of the browser's interfaces that the player uses everywhere. The ids are those of page.html.
namespace fragplay::web {

using emscripten::val;
using Handler = std::function<void(const val& event)>;

[[nodiscard]] val document();
[[nodiscard]] val element(const char* id);
// A new last child. Its text is never taken for markup.
val append(const val& parent, const char* tag, const std::string& text = {});
void set_attribute(const val& target, const char* name, const std::string& value);

// A JavaScript function, which lasts as long as the page. What the handler throws goes to fail().
[[nodiscard]] val as_function(Handler handler);
void listen(const val& target, const char* event, Handler handler);

// One that start.js has unpacked. It can be taken once.
[[nodiscard]] Bytes take_data_block(const char* name);

// The body's data-state, which the style sheet follows.
void set_state(const char* state);
// Empty for none.
void show_message(const std::string& text);
// Says why the demo cannot go on. No handler is called after that.
void fail(const std::exception& error);

}  // namespace fragplay::web
