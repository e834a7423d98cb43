#pragma once

#include <libdeflate.h>
#include <lzma.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/bytes.h"

// What the writer and the reader must agree on about liblzma.
namespace fragplay::bundle {

// A raw stream does not record it, so it follows from the block's size.
[[nodiscard]] inline std::uint32_t dictionary_bytes(std::size_t unpacked_bytes) {
  return static_cast<std::uint32_t>(std::clamp<std::size_t>(unpacked_bytes, LZMA_DICT_SIZE_MIN, std::size_t{8} << 20));
}

[[nodiscard]] inline std::uint32_t checksum_of(ByteView bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace fragplay::bundle
