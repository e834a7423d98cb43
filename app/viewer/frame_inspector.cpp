#include "viewer/frame_inspector.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "inspect.frag.h"
#include "viewer/float_image.h"

namespace fragplay::viewer {
namespace {

// Draws inspect.frag into a texture of one format, which every renderer can do.
class Converter {
 public:
  struct Inputs {
    const Texture* picture = nullptr;
    const Texture* floats = nullptr;
    const Texture* heat = nullptr;
    Uniforms uniforms;
  };

  Converter(Renderer& renderer, TexelFormat format) : renderer_(renderer), format_(format) {}

  const Texture& convert(const Inputs& inputs, Size size) {
    if (!program_) program_ = renderer_.load_program({std::begin(kInspectShader), std::end(kInspectShader)}, format_);
    if (!target_ || target_->spec().layout.size != size) {
      target_ = renderer_.create_texture({.layout = {.format = format_, .size = size}, .drawable = true});
    }
    constexpr Sampler kNearest{.filter = Filter::nearest};
    renderer_.draw({.program = program_.get(),
                    .target = target_.get(),
                    .area = size,
                    .uniforms = &inputs.uniforms,
                    .channels = {{{inputs.picture, kNearest}, {inputs.floats, kNearest}, {inputs.heat, kNearest}}}});
    return *target_;
  }

 private:
  Renderer& renderer_;
  TexelFormat format_;
  std::unique_ptr<Program> program_;
  std::unique_ptr<Texture> target_;
};

// The last pass that draws that buffer, or without one the Image pass. A buffer may have none.
std::optional<int> pass_that_draws(const Scene& scene, std::optional<int> buffer) {
  for (int index = static_cast<int>(scene.passes.size()); index-- > 0;) {
    const Pass& pass = scene.passes[index];
    if (buffer ? pass.kind == PassKind::buffer && pass.buffer == buffer : pass.kind == PassKind::image) return index;
  }
  return std::nullopt;
}

Pixel pixel_at(Vec2 point, Size size) {
  const auto along = [](float place, int side) {
    return std::clamp(static_cast<int>(place * static_cast<float>(side)), 0, side - 1);
  };
  return {along(point[0], size.width), along(point[1], size.height)};
}

Vec2 ratio_of(Size size, Size unit) { return View::whole(size, unit).scale; }

class FrameInspector : public Inspector {
 public:
  FrameInspector(Renderer& renderer, Inspection& inspection)
      : renderer_(renderer),
        inspection_(inspection),
        float_image_(renderer),
        to_picture_(renderer, TexelFormat::rgba8),
        to_floats_(renderer, TexelFormat::rgba32f) {}

  const Texture* inspect(const Playback& playback, const Texture& frame, double share) override {
    const Inspection::Question question = inspection_.question();
    if (!question.marks_faults) float_image_.drop_picture();
    const bool needs_examiner = question.traced || question.shows_times;
    if (!needs_examiner) stop_examining();
    if (question != Inspection::Question()) return answer(question, playback, frame, share);
    inspection_.give({});
    return nullptr;
  }

 private:
  const Texture* answer(const Inspection::Question& question, const Playback& playback, const Texture& frame,
                        double share) {
    const auto& demo = playback.shared_demo();
    const bool of_buffer = question.buffer >= 0 && question.buffer < std::ssize(demo->scene.buffers);
    const auto drawn_by = pass_that_draws(demo->scene, of_buffer ? std::optional(question.buffer) : std::nullopt);
    if (!drawn_by) return answer_for_undrawn(question, playback.buffer(question.buffer));
    const int pass = *drawn_by;
    const PassInputs inputs = playback.last_inputs(pass);
    Converter::Inputs view{.picture = of_buffer ? &playback.buffer(question.buffer) : &frame};
    const Size size = view.picture->spec().layout.size;

    const bool wants_floats = question.point || question.marks_faults;
    const auto floats =
        wants_floats && !of_buffer ? float_image_.prepare(demo, pass, inputs) : FloatImage::State::ready;
    const bool has_floats = floats == FloatImage::State::ready;
    Inspection::Answer answer{.is_complete = floats != FloatImage::State::compiling};
    if (question.point && has_floats) {
      const Pixel pixel = pixel_at(*question.point, inputs.target.size);
      answer.reading = {pixel, of_buffer ? read(*view.picture, pixel) : float_image_.pixel(inputs, pixel)};
    }
    if (question.marks_faults && has_floats) {
      view.floats = of_buffer ? view.picture : &float_image_.picture(inputs, scaled(size, std::sqrt(share)));
      const auto [across, up] = ratio_of(view.floats->spec().layout.size, size);
      // These are `marked` and `floats_per_pixel` in inspect.frag, and `cells_per_pixel` follows them.
      view.uniforms.parameters[0] = {1, 1, 1, of_buffer ? 1.0F : 0.0F};
      view.uniforms.parameters[1] = {across, up};
    }
    if (question.traced || question.shows_times) {
      const auto pixel = question.traced.transform([&](Vec2 point) { return pixel_at(point, inputs.target.size); });
      answer.is_complete &= keep_examining({demo, pass, pixel, question.shows_times}, inputs);
    }
    if (const auto findings = inspection_.examiner().findings();
        question.shows_times && findings && findings->tiles && findings->subject.is_about(demo, pass)) {
      view.heat = &heat_map_of(findings);
      const Vec2 pixels = ratio_of(inputs.target.size, size);
      view.uniforms.parameters[1][2] = pixels[0] / static_cast<float>(findings->tiles->cell.width);
      view.uniforms.parameters[1][3] = pixels[1] / static_cast<float>(findings->tiles->cell.height);
    }
    inspection_.give(answer);
    return of_buffer || view.floats || view.heat ? &to_picture_.convert(view, size) : nullptr;
  }

  const Texture* answer_for_undrawn(const Inspection::Question& question, const Texture& buffer) {
    stop_examining();
    const Size size = buffer.spec().layout.size;
    Inspection::Answer answer{.has_pass = false};
    if (question.point) {
      const Pixel pixel = pixel_at(*question.point, size);
      answer.reading = {pixel, read(buffer, pixel)};
    }
    inspection_.give(answer);
    return &to_picture_.convert({.picture = &buffer}, size);
  }

  Vec4 read(const Texture& source, Pixel pixel) {
    const Vec2 corner{static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
    Vec4 value{};
    renderer_.read(to_floats_.convert({.picture = &source, .uniforms = {.coord_offset = corner}}, {1, 1}),
                   {reinterpret_cast<std::uint8_t*>(value.data()), sizeof value});
    return value;
  }

  // True if the examiner's findings are those of this frame.
  bool keep_examining(const Subject& subject, const PassInputs& inputs) {
    Examiner& examiner = inspection_.examiner();
    const bool is_same_subject = examined_ == subject;
    if (is_same_subject && are_alike(examined_frame_, inputs.uniforms)) return !examiner.is_busy();
    if (is_same_subject && !examiner.is_rested()) return false;
    examiner.examine(subject, debug::capture(renderer_, inputs));
    examined_ = subject;
    examined_frame_ = inputs.uniforms;
    return false;
  }

  void stop_examining() {
    if (std::exchange(examined_, std::nullopt)) inspection_.examiner().dismiss();
  }

  const Texture& heat_map_of(const std::shared_ptr<const Findings>& findings) {
    if (findings == mapped_.lock()) return *heat_map_;
    const debug::TileTimes& tiles = *findings->tiles;
    std::vector<std::array<std::uint8_t, 4>> texels;
    texels.reserve(tiles.seconds.size());
    const float longest = tiles.nearly_longest;
    for (const float seconds : tiles.seconds) texels.push_back(heat_colour(longest > 0 ? seconds / longest : 0));
    heat_map_ = renderer_.create_texture({.layout = {.size = tiles.grid}});
    renderer_.upload(*heat_map_, bytes_of(texels));
    mapped_ = findings;
    return *heat_map_;
  }

  Renderer& renderer_;
  Inspection& inspection_;
  FloatImage float_image_;
  Converter to_picture_;
  Converter to_floats_;
  std::optional<Subject> examined_;
  std::optional<Uniforms> examined_frame_;
  std::weak_ptr<const Findings> mapped_;
  std::unique_ptr<Texture> heat_map_;
};

}  // namespace

InspectorFactory inspectors_for(Inspection& inspection) {
  return [&inspection](Renderer& renderer) { return std::make_unique<FrameInspector>(renderer, inspection); };
}

}  // namespace fragplay::viewer
