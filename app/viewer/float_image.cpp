#include "viewer/float_image.h"

#include <algorithm>
#include <utility>

#include "playback/loaded_pass.h"

namespace fragplay::viewer {
namespace {

// Null on failure, which must not stop a demo that plays.
std::shared_ptr<Program> load_for_floats(Renderer& renderer, const std::shared_ptr<const Demo>& demo, int pass,
                                         std::bitset<kMaxChannels> mipmapped) try {
  auto program = load_pass(*demo, pass, renderer, {.format = TexelFormat::rgba32f, .keeps_alpha = true}).program;
  renderer.precompile(*program, mipmapped);
  return program;
} catch (const Error& error) {
  print_message("the picture's own values cannot be shown: " + error.cause());
  return nullptr;
}

}  // namespace

bool are_alike(const std::optional<Uniforms>& before, const Uniforms& now) {
  return before && std::ranges::equal(bytes_of(std::span(&*before, 1)), bytes_of(std::span(&now, 1)));
}

FloatImage::State FloatImage::prepare(const std::shared_ptr<const Demo>& demo, int pass, const PassInputs& inputs) {
  if (loading_.valid()) {
    if (loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return State::compiling;
    const std::weak_ptr<const Demo> loaded = std::exchange(demo_, {});  // One that was cancelled is asked for again.
    program_ = loading_.get();
    demo_ = loaded;
  }
  if (demo_.lock() == demo) return program_ ? State::ready : State::refused;

  demo_ = demo;
  program_.reset();
  pictured_.reset();
  loading_ = std::async(std::launch::async, load_for_floats, std::ref(renderer_), demo, pass,
                        mipmapped_channels(inputs.channels));
  return State::compiling;
}

void FloatImage::draw(const PassInputs& inputs, const Uniforms& uniforms, Texture& target) {
  renderer_.draw({.program = program_.get(),
                  .target = &target,
                  .area = target.spec().layout.size,
                  .uniforms = &uniforms,
                  .channels = inputs.channels});
}

std::optional<Vec4> FloatImage::pixel(const PassInputs& inputs, Pixel pixel) {
  if (!quad_) quad_ = renderer_.create_texture({.layout = debug::LonePixel::kLayout, .drawable = true});
  const debug::LonePixel lone(pixel);
  Uniforms uniforms = inputs.uniforms;
  lone.prepare(renderer_, *quad_, uniforms);
  draw(inputs, uniforms, *quad_);
  return lone.colour(renderer_, *quad_);
}

const Texture& FloatImage::picture(const PassInputs& inputs, Size area) {
  Uniforms uniforms = inputs.uniforms;
  uniforms.coord_scale = View::whole(inputs.target.size, area).scale;
  if (!picture_ || picture_->spec().layout.size != area) {
    picture_ = renderer_.create_texture({.layout = {.format = TexelFormat::rgba32f, .size = area}, .drawable = true});
  } else if (are_alike(pictured_, uniforms)) {
    return *picture_;
  }
  pictured_.reset();
  renderer_.clear(*picture_);  // for the pixels that are discarded
  draw(inputs, uniforms, *picture_);
  pictured_ = uniforms;
  return *picture_;
}

}  // namespace fragplay::viewer
