#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include "base/rounding.h"

namespace fragplay::cpu {

// Zeroed memory that starts on a cache line. Pages that are never touched cost nothing.
class AlignedMemory {
 public:
  static constexpr std::size_t kAlignment = 64;

  AlignedMemory() = default;
  explicit AlignedMemory(std::size_t size) : block_(std::calloc(size + kAlignment, 1)), size_(size) {
    if (!block_) throw std::bad_alloc();
  }

  [[nodiscard]] std::uint8_t* data() const {
    return static_cast<std::uint8_t*>(block_.get()) +
           (kAlignment - reinterpret_cast<std::uintptr_t>(block_.get()) % kAlignment);
  }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };
  std::unique_ptr<void, Free> block_;
  std::size_t size_ = 0;
};

}  // namespace fragplay::cpu
