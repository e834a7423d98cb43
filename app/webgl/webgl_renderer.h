#pragma once

#include "playback/channel_resolver.h"
#include "webgl/gl_program.h"
#include "webgl/gl_texture.h"
#include "webgl/shader_table.h"

namespace fragplay::webgl {

// The renderer of a web page, on the current WebGL 2 context. Once that is lost its calls do nothing or throw
// Cancelled, and a restored context needs a new renderer. It has no storage images.
//
// Few browsers have timer queries, so a draw is timed by waiting for it: at first, at a new size, and on demand.
class WebGlRenderer final : public Renderer {
 public:
  // The table must outlive this.
  explicit WebGlRenderer(const ShaderTable& shaders);

  // Stretches an rgba8 texture over the page's canvas.
  void present(const Texture& frame, Size canvas);
  // Until the next end_frame().
  void time_draws() { times_draws_ = true; }

  [[nodiscard]] std::string description() const override { return "WebGL 2"; }
  [[nodiscard]] std::unique_ptr<Texture> create_texture(const TextureSpec& spec) override;
  [[nodiscard]] std::unique_ptr<Program> load_program(const Spirv& module, TexelFormat target) override;
  void precompile(Program&, std::bitset<kMaxChannels>) override {}
  [[nodiscard]] bool loads_on_any_thread() const override { return false; }

  void upload(Texture& texture, ByteView texels) override { GlTexture::of(texture).upload(texels); }
  void clear(Texture& texture) override;
  void copy(const Texture& from, Texture& to) override;
  void build_mipmaps(Texture& texture) override;
  void draw(const Draw& draw) override;

  void read(const Texture& texture, std::span<std::uint8_t> texels) override;
  void finish() override;
  void end_frame() override { times_draws_ = false; }
  [[nodiscard]] double work_seconds() const override { return work_seconds_; }

 private:
  void check_can_draw(TexelFormat format) const;
  void check_can_filter(const Texture& texture) const;
  [[nodiscard]] GLuint sampler_for(Sampler wanted);
  void draw_timed(GlProgram::Timing& timing, Size area);
  void wait_for_gpu();
  void blit(const Texture& from, Size source, Size destination, GLenum filter);

  const ShaderTable& shaders_;
  bool draws_floats_, draws_half_floats_, filters_floats_;
  FramebufferObject drawing_, reading_, waiting_;
  GlTexture one_texel_{{.layout = {.size = {1, 1}}, .drawable = true}};
  std::array<std::array<std::optional<SamplerObject>, 3>, 3> samplers_;  // by filter and wrap mode
  ChannelResolver resolver_{*this};
  bool times_draws_ = false;
  bool is_idle_ = false;     // no draw has come since the last wait
  double wait_seconds_ = 1;  // what a wait takes even so
  double work_seconds_ = 0;
};

}  // namespace fragplay::webgl
