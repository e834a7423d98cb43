#include "viewer/frame_inspector.h"

#include <algorithm>
#include <utility>

#include "inspect.frag.h"

namespace fragplay::viewer {
namespace {

// Copies part of a texture into one of another format with a draw, which every renderer can do.
class Converter {
 public:
  Converter(Renderer& renderer, TexelFormat format) : renderer_(renderer), format_(format) {}

  const Texture& convert(const Texture& source, Vec2 corner, Size size) {
    if (!program_) program_ = renderer_.load_program({std::begin(kInspectShader), std::end(kInspectShader)}, format_);
    if (!target_ || target_->spec().layout.size != size) {
      target_ = renderer_.create_texture({.layout = {.format = format_, .size = size}, .drawable = true});
    }
    const Uniforms uniforms{.coord_offset = corner};
    renderer_.draw({.program = program_.get(),
                    .target = target_.get(),
                    .area = size,
                    .uniforms = &uniforms,
                    .channels = {Binding{&source, {.filter = Filter::nearest}}}});
    return *target_;
  }

 private:
  Renderer& renderer_;
  TexelFormat format_;
  std::unique_ptr<Program> program_;
  std::unique_ptr<Texture> target_;
};

class FrameInspector : public Inspector {
 public:
  FrameInspector(Renderer& renderer, Inspection& inspection)
      : renderer_(renderer),
        inspection_(inspection),
        to_picture_(renderer, TexelFormat::rgba8),
        to_floats_(renderer, TexelFormat::rgba32f) {}

  const Texture* inspect(const Playback& playback, const Texture& frame) override {
    const auto [buffer, point] = inspection_.question();
    const bool of_buffer = buffer >= 0 && buffer < std::ssize(playback.demo().scene.buffers);
    const Texture& source = of_buffer ? playback.buffer(buffer) : frame;
    const Size size = source.spec().layout.size;
    inspection_.answer(point ? std::optional(read(source, *point, of_buffer ? size : playback.size())) : std::nullopt);
    return of_buffer ? &to_picture_.convert(source, {}, size) : nullptr;
  }

 private:
  // `nominal` is the size in which the shader counts, which a scaled frame is short of.
  Inspection::Reading read(const Texture& source, Vec2 point, Size nominal) {
    const auto texel = [&](int axis, Size size) {
      const int side = axis == 0 ? size.width : size.height;
      return std::clamp(static_cast<int>(point[axis] * static_cast<float>(side)), 0, side - 1);
    };
    const Size size = source.spec().layout.size;
    Inspection::Reading reading{texel(0, nominal), texel(1, nominal)};
    const Vec2 corner{static_cast<float>(texel(0, size)), static_cast<float>(texel(1, size))};
    renderer_.read(to_floats_.convert(source, corner, {1, 1}),
                   {reinterpret_cast<std::uint8_t*>(reading.value.data()), sizeof reading.value});
    return reading;
  }

  Renderer& renderer_;
  Inspection& inspection_;
  Converter to_picture_;
  Converter to_floats_;
};

}  // namespace

bool Inspection::ask(const Question& question) {
  const std::lock_guard lock(mutex_);
  return std::exchange(question_, question) != question;
}

Inspection::Question Inspection::question() {
  const std::lock_guard lock(mutex_);
  return question_;
}

void Inspection::answer(const std::optional<Reading>& reading) {
  const std::lock_guard lock(mutex_);
  reading_ = reading;
}

std::optional<Inspection::Reading> Inspection::reading() {
  const std::lock_guard lock(mutex_);
  return reading_;
}

InspectorFactory inspectors_for(Inspection& inspection) {
  return [&inspection](Renderer& renderer) { return std::make_unique<FrameInspector>(renderer, inspection); };
}

}  // namespace fragplay::viewer
