#include "playback/target.h"

#include <string>

#include "base/error.h"
#include "base/limits.h"
#include "playback/host_memory.h"

namespace fragplay {

Target::Target(const TargetSpec& spec, Renderer& renderer) : renderer_(&renderer) {
  copies_[0] = renderer.create_texture(spec.texture);
  if (spec.two_copies) copies_[1] = renderer.create_texture(spec.texture);
}

Target::Target(const TargetSpec& spec, Renderer& renderer, const Target& old)
    : renderer_(&renderer), blank_(old.blank_), version_(old.version_ + 1) {
  const TextureSpec& before = old.front().spec();
  const bool resized = before.layout != spec.texture.layout;
  const bool fits = !resized && before.mipmapped == spec.texture.mipmapped;
  // After a resize the site's first copy is the front one, whichever was before.
  if (spec.two_copies && !resized) front_ = old.front_;
  for (int copy = 0; copy < (spec.two_copies ? 2 : 1); ++copy) {
    const std::shared_ptr<Texture>& source = old.copies_[spec.two_copies ? copy : old.front_];
    copies_[copy] = source && fits ? source : renderer.create_texture(spec.texture);
    if (!source || fits || blank_ || before.layout.shape != TextureShape::flat) continue;
    renderer.copy(*source, *copies_[copy]);
    if (spec.texture.mipmapped) renderer.build_mipmaps(*copies_[copy]);
  }
}

void Target::end_draw() {
  if (back().spec().mipmapped) renderer_->build_mipmaps(back());
  swap();
}

void Target::swap() {
  front_ = back_index();
  ++version_;
}

void Target::clear() {
  if (blank_) return;
  for (const auto& copy : copies_) {
    if (copy) renderer_->clear(*copy);
  }
  blank_ = true;
  ++version_;
}

void check_targets_fit(const std::vector<TargetSpec>& specs) {
  std::uint64_t total = 0;
  for (const TargetSpec& spec : specs) {
    const TextureLayout& layout = spec.texture.layout;
    const std::uint64_t bytes = layout.byte_count();
    if (bytes > limits::kBufferBytes) {
      throw Error("",
                  "a buffer of " + std::to_string(layout.size.width) + " x " + std::to_string(layout.size.height) +
                      " needs " + mebibytes(bytes) + ", and the limit for one buffer is " +
                      mebibytes(limits::kBufferBytes),
                  "choose a smaller size");
    }
    total += (spec.texture.mipmapped ? bytes * 4 / 3 : bytes) * (spec.two_copies ? 2 : 1);
  }
  check_memory_holds(total, "the buffers");
}

}  // namespace fragplay
