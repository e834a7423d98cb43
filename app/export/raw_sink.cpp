#include "export/raw_sink.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>

#include "base/error.h"

namespace fragplay {
namespace {

class RawOutput final : public FrameSink {
 public:
  RawOutput() {
    if (isatty(STDOUT_FILENO)) {
      throw Error("standard output", "is a terminal, which has no use for raw frames", "send it to a pipe or a file");
    }
    // The usual 64 KB would cost a switch to the reader every few rows.
    constexpr int kPipeBytes = 1 << 20;
    if (fcntl(STDOUT_FILENO, F_GETPIPE_SZ) < kPipeBytes) fcntl(STDOUT_FILENO, F_SETPIPE_SZ, kPipeBytes);
  }

  void write(const Frame& frame) override {
    const std::size_t row_size = row_bytes(frame.layout);
    const int height = frame.layout.size.height;
    for (std::size_t sent = 0; sent < row_size * height;) {
      const int first = static_cast<int>(sent / row_size);
      const int count = std::min(height - first, IOV_MAX);
      for (int row = 0; row < count; ++row) {
        const std::size_t skipped = row == 0 ? sent % row_size : 0;
        rows_[row] = {const_cast<std::uint8_t*>(frame.row_from_top(first + row) + skipped), row_size - skipped};
      }
      sent += write_rows(count);
    }
  }

 private:
  // Returns how many bytes went.
  std::size_t write_rows(int count) {
    const ssize_t written = writev(STDOUT_FILENO, rows_.data(), count);
    if (written >= 0) return static_cast<std::size_t>(written);
    if (errno != EINTR && errno != EAGAIN) {
      throw Error("standard output", std::string("cannot be written: ") + std::strerror(errno),
                  "check the program or the disk that takes the frames");
    }
    pollfd output{STDOUT_FILENO, POLLOUT};
    poll(&output, 1, -1);
    return 0;
  }

  std::array<iovec, IOV_MAX> rows_{};
};

}  // namespace

std::unique_ptr<FrameSink> open_raw_output() { return std::make_unique<RawOutput>(); }

}  // namespace fragplay
