#pragma once

#include <GLES3/gl3.h>

namespace fragplay::webgl {

// A texture, framebuffer or sampler of the current context.
template <void (*generate)(GLsizei, GLuint*), void (*destroy)(GLsizei, const GLuint*)>
class GlObject {
 public:
  GlObject() { generate(1, &name_); }
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;
  ~GlObject() { destroy(1, &name_); }

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using TextureObject = GlObject<glGenTextures, glDeleteTextures>;
using FramebufferObject = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using SamplerObject = GlObject<glGenSamplers, glDeleteSamplers>;

}  // namespace fragplay::webgl
