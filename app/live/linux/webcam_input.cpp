#include "live/webcam.h"

namespace fragplay::live {

std::vector<std::string> webcam_input(const std::string& device) {
  return {"-f", "v4l2", "-i", device.empty() ? "/dev/video0" : device};
}

}  // namespace fragplay::live
