#pragma once

#include <string>

#include "base/error.h"
#include "demo/demo.h"

// Telling the user of media that are not what the source names.
namespace fragplay::media {

// "London", "noise.png", "the microphone".
[[nodiscard]] std::string display_name(const Media& media);

// The devices that the user has allowed. They feed the inputs that have no path, which are then not blank.
struct LiveDevices {
  bool microphone = false;
  bool webcam = false;

  [[nodiscard]] bool feed(const Media& media) const;
};

// Tells `notify` if `media` is a stand-in or a blank. `why` follows "which".
void report_substitute(const Media& media, const Notify& notify, const std::string& why = "was not found");
// The same for all of a scene that is resolved already, such as a bundle's.
void report_substitutes(const Scene& scene, const Notify& notify, LiveDevices live = {});

}  // namespace fragplay::media
