#pragma once

#include "playback/renderer.h"
#include "webgl/gl_object.h"

namespace fragplay::webgl {

class GlTexture final : public Texture {
 public:
  // Throws Error if the GPU has no room for it.
  explicit GlTexture(const TextureSpec& spec);

  [[nodiscard]] static const GlTexture& of(const Texture& texture) { return static_cast<const GlTexture&>(texture); }

  // To the active unit.
  void bind() const;
  // To the framebuffer that is bound to `target`.
  void attach(GLenum target, int face = 0, int level = 0) const;
  void upload(ByteView texels) const;
  void build_mipmaps() const;
  // From the framebuffer that it is attached to for reading.
  void read(std::span<std::uint8_t> texels) const;
  [[nodiscard]] int level_count() const { return spec().mipmapped ? spec().layout.level_count() : 1; }

 private:
  [[nodiscard]] GLenum target() const;
  [[nodiscard]] GLenum face_target(int face) const;

  TextureObject object_;
};

}  // namespace fragplay::webgl
