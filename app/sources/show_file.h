#pragma once

#include "sources/playlist.h"
#include "sources/toml_section.h"

// The parts of fragplay.toml that are about time. Errors name the line.
namespace fragplay::sources {

// The rest of a file that has scenes. `top` is all of `table`, and `scene` has the credits and the window.
[[nodiscard]] ShowPlan read_show(Section& top, Scene scene, const std::shared_ptr<const toml::table>& table,
                                 const std::string& file);

// The list under `key`, if there is one.
void read_keyframes(Section& section, const std::string& key, Parameter& parameter);

}  // namespace fragplay::sources
