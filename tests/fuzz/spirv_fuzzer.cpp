// Translating a module that nothing has validated, and running it.

#include <condition_variable>
#include <cstring>
#include <random>
#include <thread>

#include "base/error.h"
#include "cpu/cpu_renderer.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

// Most changes to bytes break the chain of instruction lengths at once. These change one operand or one opcode.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  const std::size_t words = size / 4;
  if (words < 6 || random() % 8 == 0) return LLVMFuzzerMutate(data, size, most);
  std::uint8_t* const low_half = data + 4 * (random() % words);
  if (random() % 2 == 0) {
    std::memmove(low_half, data + 4 * (random() % words), 2);
  } else {
    *low_half += random() % 17 - 8;
  }
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  if (size < sizeof(std::uint32_t)) return 0;
  Spirv module(size / sizeof(std::uint32_t));
  std::memcpy(module.data(), data, module.size() * sizeof(std::uint32_t));
  const auto renderer = cpu::create_renderer({.threads = 1});
  try {
    const auto program = renderer->load_program(module, TexelFormat::rgba32f);
    constexpr Size kSize{35, 9};
    const auto target = renderer->create_texture({{.format = TexelFormat::rgba32f, .size = kSize}});
    const auto flat = renderer->create_texture({{.size = {5, 3}}, true});
    const auto cube = renderer->create_texture({{TextureShape::cube, TexelFormat::rgba16f, {2, 2}, 6}, true});
    const auto volume = renderer->create_texture({{TextureShape::volume, TexelFormat::rgba8, {2, 2}, 3}, true});
    const Sampler sampler{Filter::mipmap, Wrap::repeat};
    const Uniforms uniforms{.resolution = {35, 9, 1}, .time = 1, .frame = 2};

    // A module may loop for ever.
    const std::jthread canceller([&](const std::stop_token& stop) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(20), [] { return false; });
      renderer->cancel();
    });
    renderer->draw({program.get(),
                    target.get(),
                    0,
                    kSize,
                    &uniforms,
                    {{{flat.get(), sampler}, {cube.get(), sampler}, {volume.get(), sampler}}}});
  } catch (const Error&) {
    return 0;
  } catch (const Cancelled&) {
    return 0;
  }
  return 0;
}
