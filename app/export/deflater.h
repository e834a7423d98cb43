#pragma once

#include <libdeflate.h>

#include <memory>
#include <new>

#include "base/bytes.h"

namespace fragplay {

// Makes zlib streams with libdeflate, which is several times as fast as the deflate inside PNG and EXR libraries.
class Deflater {
 public:
  Deflater() {
    if (!compressor_) throw std::bad_alloc();
  }

  // The result lasts until the next call.
  [[nodiscard]] ByteView compress(ByteView bytes) {
    const std::size_t room = libdeflate_zlib_compress_bound(compressor_.get(), bytes.size());
    packed_ = std::make_unique_for_overwrite<std::uint8_t[]>(room);
    return {packed_.get(),
            libdeflate_zlib_compress(compressor_.get(), bytes.data(), bytes.size(), packed_.get(), room)};
  }

 private:
  static constexpr int kLevel = 1;

  std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor_{
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor};
  std::unique_ptr<std::uint8_t[]> packed_;
};

}  // namespace fragplay
