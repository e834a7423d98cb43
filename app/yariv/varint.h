#pragma once

#include <cstdint>
#include <utility>

#include "base/bytes.h"

// Numbers in groups of seven bits, lowest first; the top bit of a byte says that another follows.
namespace fragplay::yariv {

inline void put_varint(Bytes& out, std::uint32_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<std::uint8_t>(value | 0x80));
  out.push_back(static_cast<std::uint8_t>(value));
}

// Reads from a range of bytes, and never past it: `overrun` is called instead, and must throw.
template <void (&overrun)()>
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  [[nodiscard]] std::size_t left() const { return static_cast<std::size_t>(end_ - next_); }

  [[gnu::always_inline]] std::uint32_t byte() {
    if (next_ == end_) fail();
    return *next_++;
  }

  [[gnu::always_inline]] std::uint32_t varint() {
    std::uint32_t group = byte();
    std::uint32_t value = group & 0x7f;
    for (int shift = 7; group >= 0x80; shift += 7) {
      if (shift > 28) fail();
      group = byte();
      value |= (group & 0x7f) << shift;
    }
    return value;
  }

  ByteView bytes(std::size_t count) {
    if (count > left()) fail();
    next_ += count;
    return {next_ - count, count};
  }

 private:
  [[noreturn]] static void fail() {
    overrun();
    std::unreachable();
  }

  const std::uint8_t* next_;
  const std::uint8_t* end_;
};

}  // namespace fragplay::yariv
