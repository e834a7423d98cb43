#include "export/raw_sink.h"

#include <cerrno>
#include <cstring>

#include "base/error.h"
#include "base/system/process.h"

namespace fragplay {
namespace {

class RawOutput final : public FrameSink {
 public:
  RawOutput() {
    if (system::is_terminal(stdout)) {
      throw Error("standard output", "is a terminal, which has no use for raw frames", "send it to a pipe or a file");
    }
    system::prepare_raw_output();
  }

  void write(const Frame& frame) override {
    rows_.clear();
    for (int y = 0; y < frame.layout.size.height; ++y)
      rows_.emplace_back(frame.row_from_top(y), row_bytes(frame.layout));
    if (system::write_raw_output(rows_)) return;
    throw Error("standard output", std::string("cannot be written: ") + std::strerror(errno),
                "check the program or the disk that takes the frames");
  }

 private:
  std::vector<ByteView> rows_;
};

}  // namespace

std::unique_ptr<FrameSink> open_raw_output() { return std::make_unique<RawOutput>(); }

}  // namespace fragplay
