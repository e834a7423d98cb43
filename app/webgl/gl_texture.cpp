#include "webgl/gl_texture.h"

#include <utility>

#include "base/error.h"
#include "webgl/context.h"

namespace fragplay::webgl {
namespace {

struct GlFormat {
  GLenum stored, components, type;
};

GlFormat gl_format_of(TexelFormat format) {
  constexpr GlFormat kFormats[] = {{GL_R8, GL_RED, GL_UNSIGNED_BYTE},
                                   {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                   {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
                                   {GL_RGBA32F, GL_RGBA, GL_FLOAT},
                                   {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT}};
  return kFormats[std::to_underlying(format)];
}

}  // namespace

GlTexture::GlTexture(const TextureSpec& spec) : Texture(spec) {
  const auto [width, height] = spec.layout.size;
  const GLenum format = gl_format_of(spec.layout.format).stored;
  bind();
  if (spec.layout.shape == TextureShape::volume) {
    glTexStorage3D(target(), level_count(), format, width, height, spec.layout.depth);
  } else {
    glTexStorage2D(target(), level_count(), format, width, height);
  }
  if (glGetError() == GL_NO_ERROR) return;
  cancel_if_context_is_lost();
  throw Error("", "this GPU cannot hold a texture of " + std::to_string(width) + " x " + std::to_string(height),
              "try another device");
}

GLenum GlTexture::target() const {
  constexpr GLenum kTargets[] = {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D};
  return kTargets[std::to_underlying(spec().layout.shape)];
}

GLenum GlTexture::face_target(int face) const {
  return spec().layout.shape == TextureShape::cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
}

void GlTexture::bind() const { glBindTexture(target(), object_.name()); }

void GlTexture::attach(GLenum target, int face, int level) const {
  glFramebufferTexture2D(target, GL_COLOR_ATTACHMENT0, face_target(face), object_.name(), level);
}

void GlTexture::upload(ByteView texels) const {
  const TextureLayout& layout = spec().layout;
  const auto [width, height] = layout.size;
  const GlFormat format = gl_format_of(layout.format);
  bind();
  if (layout.shape == TextureShape::volume) {
    glTexSubImage3D(target(), 0, 0, 0, 0, width, height, layout.depth, format.components, format.type, texels.data());
    return;
  }
  for (int face = 0; face < layout.depth; ++face) {
    glTexSubImage2D(face_target(face), 0, 0, 0, width, height, format.components, format.type,
                    &texels[row_bytes(layout) * height * face]);
  }
}

void GlTexture::build_mipmaps() const {
  bind();
  glGenerateMipmap(target());
}

void GlTexture::read(std::span<std::uint8_t> texels) const {
  const TextureLayout& layout = spec().layout;
  const GlFormat format = gl_format_of(layout.format);
  glReadPixels(0, 0, layout.size.width, layout.size.height, format.components, format.type, texels.data());
}

}  // namespace fragplay::webgl
