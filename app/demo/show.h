#pragma once

#include <functional>

#include "base/error.h"
#include "demo/demo.h"

// Demos in turn, under one piece of music. The demos that a show plays, its transitions among them, are its parts.
namespace fragplay {

// The parameter that takes a transition from 0 to 1.
inline constexpr std::string_view kProgressParameter = "progress";

// One place on a show's timeline, which users know as a scene.
struct Clip {
  std::string name;  // of its source, for messages
  std::size_t part = 0;
  double length = 0;
  double fade = 0;                        // for so long, the clip before plays on beneath it
  std::optional<std::size_t> transition;  // the part that takes the place of a plain mix
  std::vector<Parameter> parameters;      // in place of the part's own of these names
  bool listens = false;                   // whether its part has a music input
  bool sounds = false;                    // and a sound of its own, which is heard if the show has no music
  bool operator==(const Clip&) const = default;
};

struct Show {
  std::vector<Clip> clips;  // never empty; the lengths add up to that of the show's window
  bool shuffle = false;
  std::size_t part_count = 0;
  // Parts are kept packed until they are needed. Any thread may call this. Throws Error.
  std::function<Demo(std::size_t part)> load_part;

  [[nodiscard]] double length() const;
};

// The clip's part, with the clip's parameters.
[[nodiscard]] Demo demo_of_clip(const Show& show, const Clip& clip);

// Calls `visit` with the demo, and then with each of its parts, if it is a show. An Error names the scene.
void for_each_part(const Demo& demo, const std::function<void(const Demo&)>& visit);

// An error of a show's scene, which is clips[index], or of its transition.
[[nodiscard]] Error scene_error(const Error& error, std::size_t index, const std::string& name);

}  // namespace fragplay
