#pragma once

namespace fragplay::window {

// The JavaScript keyCode of a GLFW key, or 0. `label` is what the keyboard's layout prints on it, or null: as in a
// browser, letters follow the layout and all else the key's place.
[[nodiscard]] int key_code(int glfw_key, const char* label);

}  // namespace fragplay::window
