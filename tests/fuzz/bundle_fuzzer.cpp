// The bundle reader. An input is a bundle without its checksum, which would otherwise stop nearly every one. One of odd
// length is read from the end of a program.

#include <algorithm>

#include "base/error.h"
#include "bundle/bundle.h"
#include "bundle/coder.h"
#include "playback/running_order.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  Bytes file(data, data + size);
  (void)bundle::is_bundle(file);
  const std::uint32_t checksum = bundle::checksum_of(file);
  for (int shift = 0; shift < 32; shift += 8) file.push_back(checksum >> shift);
  if (size % 2 == 1) {
    const Bytes trailer = bundle::program_trailer(file);
    file.insert(file.end(), trailer.begin(), trailer.end());
    file.insert(file.begin(), 0x7f);
  }
  try {
    const bundle::Reader reader(std::move(file), "input");
    for (std::size_t index = 0; index < std::min<std::size_t>(reader.entries().size(), 4); ++index) {
      const Demo demo = reader.demo(index);
      for_each_part(demo, [](const Demo&) {});
      (void)RunningOrder(demo).at(1e9);
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
