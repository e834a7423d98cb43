#pragma once

#include <string>

#include "demo/take.h"

namespace fragplay::viewer {

// Keeps a performance in a take file. Going back in time records over what came after.
class Recorder {
 public:
  // Writes nothing yet. Throws Error if the file cannot be written, or holds anything but a take.
  explicit Recorder(std::string path);

  void add(const Action& action);
  // Call often with the demo's time. It saves now and then, so that an interrupt loses little. These throw Error.
  void keep_up(double seconds);
  void save();

 private:
  void rewind_to(double seconds);

  std::string path_;
  Take take_;
  bool is_saved_ = true;
  double save_at_ = 0;
};

}  // namespace fragplay::viewer
