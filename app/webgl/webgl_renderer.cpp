#include "webgl/webgl_renderer.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "playback/clock.h"
#include "webgl/context.h"

namespace fragplay::webgl {
namespace {

// A driver finishes its own set-up in a program's first draws.
constexpr int kFirstTimings = 3;

bool enable_extension(const char* name) {
  return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

[[noreturn]] void refuse_for_lack_of(const std::string& extension, const std::string& ability) {
  cancel_if_context_is_lost();
  throw Error("", "this browser or its GPU cannot " + ability + ", as this demo needs: it lacks " + extension,
              "try another browser or device");
}

}  // namespace

WebGlRenderer::WebGlRenderer(const ShaderTable& shaders)
    : shaders_(shaders),
      draws_floats_(enable_extension("EXT_color_buffer_float")),
      draws_half_floats_(draws_floats_ || enable_extension("EXT_color_buffer_half_float")),
      filters_floats_(enable_extension("OES_texture_float_linear")) {
  enable_extension("KHR_parallel_shader_compile");
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glDisable(GL_DITHER);
  glBindFramebuffer(GL_FRAMEBUFFER, waiting_.name());
  one_texel_.attach(GL_FRAMEBUFFER);
  for (int trial = 0; trial < kFirstTimings; ++trial) {
    const double start = steady_seconds();
    wait_for_gpu();
    wait_seconds_ = std::min(wait_seconds_, steady_seconds() - start);
  }
}

void WebGlRenderer::check_can_draw(TexelFormat format) const {
  const bool lacks_floats = format == TexelFormat::rgba32f && !draws_floats_;
  const bool lacks_half_floats = format == TexelFormat::rgba16f && !draws_half_floats_;
  if (lacks_floats || lacks_half_floats) refuse_for_lack_of("EXT_color_buffer_float", "draw into textures of floats");
}

void WebGlRenderer::check_can_filter(const Texture& texture) const {
  if (filters_floats_ || texture.spec().layout.format != TexelFormat::rgba32f) return;
  refuse_for_lack_of("OES_texture_float_linear", "filter textures of 32-bit floats");
}

std::unique_ptr<Texture> WebGlRenderer::create_texture(const TextureSpec& spec) {
  return std::make_unique<GlTexture>(spec);
}

std::unique_ptr<Program> WebGlRenderer::load_program(const Spirv& module, TexelFormat target) {
  cancel_if_context_is_lost();
  check_can_draw(target);
  const std::string_view glsl = shaders_.find(module);
  if (glsl.empty()) throw Error("", "the page lacks this shader's code", "pack it again");
  return std::make_unique<GlProgram>(glsl, spirv::facts_of(module));
}

void WebGlRenderer::clear(Texture& texture) {
  const GlTexture& cleared = GlTexture::of(texture);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawing_.name());
  for (int face = 0; face < texture.spec().layout.depth; ++face) {
    for (int level = 0; level < cleared.level_count(); ++level) {
      cleared.attach(GL_DRAW_FRAMEBUFFER, face, level);
      glClear(GL_COLOR_BUFFER_BIT);
    }
  }
}

void WebGlRenderer::blit(const Texture& from, Size source, Size destination, GLenum filter) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, reading_.name());
  GlTexture::of(from).attach(GL_READ_FRAMEBUFFER);
  glBlitFramebuffer(0, 0, source.width, source.height, 0, 0, destination.width, destination.height, GL_COLOR_BUFFER_BIT,
                    filter);
}

void WebGlRenderer::copy(const Texture& from, Texture& to) {
  const Size source = from.spec().layout.size, target = to.spec().layout.size;
  const Size overlap{std::min(source.width, target.width), std::min(source.height, target.height)};
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawing_.name());
  GlTexture::of(to).attach(GL_DRAW_FRAMEBUFFER);
  blit(from, overlap, overlap, GL_NEAREST);
}

void WebGlRenderer::present(const Texture& frame, Size canvas) {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  blit(frame, frame.spec().layout.size, canvas, GL_LINEAR);
}

void WebGlRenderer::build_mipmaps(Texture& texture) {
  check_can_draw(texture.spec().layout.format);
  check_can_filter(texture);
  GlTexture::of(texture).build_mipmaps();
}

GLuint WebGlRenderer::sampler_for(Sampler wanted) {
  constexpr GLint kMinifying[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
  constexpr GLint kWraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
  const auto filter = std::to_underlying(wanted.filter), wrap = std::to_underlying(wanted.wrap);
  std::optional<SamplerObject>& sampler = samplers_[filter][wrap];
  if (sampler) return sampler->name();
  const GLuint name = sampler.emplace().name();
  glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, kMinifying[filter]);
  glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, wanted.filter == Filter::nearest ? GL_NEAREST : GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    glSamplerParameteri(name, axis, kWraps[wrap]);
  }
  return name;
}

void WebGlRenderer::draw(const Draw& draw) {
  auto& program = static_cast<GlProgram&>(*draw.program);
  program.use(*draw.uniforms);
  const ChannelResolver::Channels channels = resolver_.resolve(draw.channels, program.facts());
  for (GLuint unit = 0; unit < kMaxChannels; ++unit) {
    const auto& [texture, sampler] = channels[unit];
    if (!texture) continue;
    if (sampler.filter != Filter::nearest) check_can_filter(*texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    GlTexture::of(*texture).bind();
    glBindSampler(unit, sampler_for(sampler));
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawing_.name());
  GlTexture::of(*draw.target).attach(GL_DRAW_FRAMEBUFFER, draw.face);
  glViewport(0, 0, draw.area.width, draw.area.height);

  GlProgram::Timing& timing = program.timing();
  if (times_draws_ || timing.samples < kFirstTimings || timing.area != draw.area) {
    draw_timed(timing, draw.area);
  } else {
    GlProgram::cover_viewport();
    is_idle_ = false;
  }
  work_seconds_ += timing.seconds;
}

void WebGlRenderer::draw_timed(GlProgram::Timing& timing, Size area) {
  // Many drivers compile a program only when it is first drawn with, which is no part of its cost.
  if (timing.samples == 0) GlProgram::miss_viewport();
  wait_for_gpu();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawing_.name());
  const double start = steady_seconds();
  GlProgram::cover_viewport();
  wait_for_gpu();
  timing = {area, std::max(steady_seconds() - start - wait_seconds_, 0.0), timing.samples + 1};
}

// In a browser, glFinish() does not wait. Reading a texel does, for its clearing and so for all that came before.
void WebGlRenderer::wait_for_gpu() {
  std::array<std::uint8_t, 4> texel{};
  glBindFramebuffer(GL_FRAMEBUFFER, waiting_.name());
  glClear(GL_COLOR_BUFFER_BIT);
  one_texel_.read(texel);
  is_idle_ = true;
}

void WebGlRenderer::finish() {
  if (!is_idle_) wait_for_gpu();
}

void WebGlRenderer::read(const Texture& texture, std::span<std::uint8_t> texels) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, reading_.name());
  GlTexture::of(texture).attach(GL_READ_FRAMEBUFFER);
  GlTexture::of(texture).read(texels);
}

}  // namespace fragplay::webgl
