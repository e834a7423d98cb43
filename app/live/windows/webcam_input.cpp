#include "base/child_process.h"
#include "base/limits.h"
#include "live/webcam.h"

namespace fragplay::live {

// DirectShow has no default device.
std::vector<std::string> webcam_input(const std::string& device) {
  std::string name = device;
  if (name.empty()) {
    Bytes listing;
    std::ignore = ChildProcess({"ffmpeg", "-hide_banner", "-sources", "dshow"}).read_rest(listing, limits::kMiB);
    name = first_camera_in(text_of(listing));
  }
  if (name.empty()) throw Error("", "there is no webcam", "");
  return {"-f", "dshow", "-i", "video=" + name};
}

}  // namespace fragplay::live
