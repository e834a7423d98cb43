#include "playback/playback.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "playback/media_texture.h"
#include "playback/parameter_values.h"
#include "playback/wiring.h"

namespace fragplay {

// All that a draw can see.
struct DrawDependencies {
  int pass = 0;
  Uniforms uniforms;
  std::array<unsigned, kMaxChannels> versions{};
};

// What a texture was last drawn from, if that is known and the draw was finished.
class Provenance {
 public:
  [[nodiscard]] bool matches(const LoadedPass& loaded, const DrawDependencies& now) const {
    if (!last_ || last_->pass != now.pass || loaded.facts.has_storage ||
        !loaded.facts.sees_alike(last_->uniforms, now.uniforms))
      return false;
    for (int channel = 0; channel < kMaxChannels; ++channel) {
      if (loaded.facts.reads_channels[channel] && last_->versions[channel] != now.versions[channel]) return false;
    }
    return true;
  }
  void note(const DrawDependencies& inputs) { last_ = inputs; }
  void forget() { last_.reset(); }
  [[nodiscard]] const std::optional<DrawDependencies>& last() const { return last_; }

 private:
  std::optional<DrawDependencies> last_;
};

// All that belongs to one compilation of a demo.
struct LoadedDemo {
  std::shared_ptr<const Demo> demo;
  ParameterValues parameters;
  std::vector<LoadedPass> passes;  // in frame order
  // For each of Scene::media, a texture for each way in which channels show it.
  std::vector<std::vector<std::shared_ptr<MediaTexture>>> media;
  std::vector<Target> targets;
  std::map<int, Target> storage;                      // by pass, for those that have it
  std::vector<std::array<Provenance, 2>> drawn_from;  // for each copy of each target
  Provenance image_drawn_from;
  Animation animation;
  bool targets_remember = false;

  // Makes the first `count` targets, and the Image pass, count as never drawn.
  void forget_draws(std::size_t count) {
    std::fill_n(drawn_from.begin(), count, std::array<Provenance, 2>{});
    image_drawn_from.forget();
  }

  [[nodiscard]] const Scene& scene() const { return demo->scene; }
  [[nodiscard]] FormulaInputs sizes_for(Size canvas) const { return {canvas, scene().parameters, parameters.all()}; }

  [[nodiscard]] std::shared_ptr<MediaTexture> find_media(std::size_t index, const Channel& channel) const {
    for (const auto& texture : media.at(index)) {
      if (texture->serves(channel)) return texture;
    }
    return nullptr;
  }
};

namespace {

constexpr TextureLayout kKeyboardLayout{TextureShape::flat, TexelFormat::r8, {kKeyCodes, 3}};

Bytes opaque_black(const TextureLayout& layout) {
  const std::array<std::uint8_t, 4> in_bytes{0, 0, 0, 255};
  const Vec4 in_floats{0, 0, 0, 1};
  const ByteView texel = layout.format == TexelFormat::rgba8 ? bytes_of(in_bytes) : bytes_of(in_floats);
  Bytes texels(layout.byte_count());
  for (auto at = texels.begin(); at != texels.end();) at = std::copy(texel.begin(), texel.end(), at);
  return texels;
}

}  // namespace

View View::whole(Size size, Size area) {
  return {area,
          {static_cast<float>(size.width) / static_cast<float>(area.width),
           static_cast<float>(size.height) / static_cast<float>(area.height)}};
}

class Playback::State {
 public:
  media::Decoders decoders;
  Renderer& renderer;
  CanvasKind canvas_kind;
  Size size;
  LoadedDemo current;
  std::unique_ptr<Texture> canvas;
  std::unique_ptr<Texture> keyboard;
  KeyTexels keys{};
  unsigned keyboard_version = 0;
  std::array<const Texture*, 2> pictures{};  // a transition's
  unsigned pictures_version = 0;
  Uniforms frame;  // what all passes of this frame share
  std::function<void(int)> observer;

  // Whatever has not changed is shared with the present demo, which stays whole. It has no textures yet.
  [[nodiscard]] LoadedDemo load(std::shared_ptr<const Demo> demo) const {
    LoadedDemo next{.demo = std::move(demo)};
    next.parameters = {next.scene().parameters, current.parameters};
    for (const int index : frame_order(next.scene())) next.passes.push_back(load_or_share(*next.demo, index));
    next.animation = animation_of(next.scene(), next.passes);
    next.targets_remember = targets_have_memory(next.scene(), next.passes);
    next.media.resize(next.scene().media.size());
    for (const LoadedPass& loaded : next.passes) {
      for (const Channel& channel : loaded.pass->channels) {
        if (channel.kind != InputKind::media || next.find_media(channel.index, channel)) continue;
        next.media[channel.index].push_back(open_or_share(next.scene().media[channel.index], channel));
      }
    }
    return next;
  }

  // `next` may be the present demo, if that has none yet.
  void create_textures(LoadedDemo& next) {
    next.targets = make_targets(next, size);
    next.storage = make_storage(next);
    next.drawn_from.resize(next.targets.size());
    for (const auto& textures : next.media) {
      for (const auto& texture : textures) texture->create_texture();
    }
    if (!keyboard && reads_keyboard(next.scene())) keyboard = renderer.create_texture({.layout = kKeyboardLayout});
    frame.parameters = next.parameters.all();
  }

  [[nodiscard]] std::vector<Target> make_targets(const LoadedDemo& next, Size canvas_size) const {
    const std::vector<TargetSpec> specs = plan_targets(next.scene(), next.passes, next.sizes_for(canvas_size));
    check_targets_fit(specs);
    std::vector<Target> targets;
    for (std::size_t index = 0; index < specs.size(); ++index) {
      const Target* const old = predecessor(next, index);
      targets.push_back(old ? Target(specs[index], renderer, *old) : Target(specs[index], renderer));
    }
    return targets;
  }

  [[nodiscard]] std::map<int, Target> make_storage(const LoadedDemo& next) const {
    std::vector<TargetSpec> specs;
    std::map<int, Target> storage;
    for (const LoadedPass& loaded : next.passes) {
      if (!loaded.facts.has_storage) continue;
      const auto [width, height] = next.targets[loaded.pass->buffer].front().spec().layout.size;
      specs.push_back({{{TextureShape::flat, TexelFormat::r32ui, {width, kStoragePlanes * height}}}, true});
      check_targets_fit(specs);
      storage.try_emplace(loaded.index, specs.back(), renderer);
    }
    return storage;
  }

  void remake_targets(Size canvas_size) {
    current.targets = make_targets(current, canvas_size);
    current.storage = make_storage(current);
    current.forget_draws(current.scene().buffers.size());
  }

  // A buffer's size can depend on a parameter.
  [[nodiscard]] bool buffers_have_their_sizes() const {
    return std::ranges::equal(current.scene().buffers, std::span(current.targets).first(current.scene().buffers.size()),
                              [this](const Buffer& buffer, const Target& target) {
                                return size_of(buffer, current.sizes_for(size)) == target.front().spec().layout.size;
                              });
  }

  void begin_frame(const FrameInput& input) {
    take_input(input);
    if (input.time.frame != 0) return;
    current.forget_draws(current.targets.size());
    for (Target& target : current.targets) target.clear();
    for (auto& [pass, images] : current.storage) images.clear();
  }

  void take_input(const FrameInput& input) {
    frame.time = static_cast<float>(input.time.seconds);
    frame.time_delta = static_cast<float>(input.time.delta);
    frame.frame_rate = static_cast<float>(input.time.rate);
    frame.frame = input.time.frame;
    frame.paused = input.time.paused;
    frame.debug_draw = input.debug_draw;
    frame.mouse = input.mouse;
    frame.hover = input.hover;
    frame.date = input.date;
    current.parameters.go_to(input.time.seconds, input.time.frame);
    frame.parameters = current.parameters.all();
    if (!buffers_have_their_sizes()) remake_targets(size);

    if (keyboard && input.keys != keys) {
      renderer.upload(*keyboard, input.keys);
      keys = input.keys;
      ++keyboard_version;
    }
    for (const auto& textures : current.media) {
      for (const auto& texture : textures) texture->seek(input.time.seconds, input.music_ahead);
    }
  }

  [[nodiscard]] TextureLayout layout_drawn_by(const LoadedPass& loaded) const {
    const std::optional<int> written = target_written_by(*loaded.pass, current.scene());
    return written ? current.targets[*written].back().spec().layout
                   : TextureLayout{TextureShape::flat, canvas_kind.format, size};
  }

  // Whether drawing the pass would leave all as it is. One that discards would show its target's other copy.
  [[nodiscard]] bool is_up_to_date(const LoadedPass& loaded) const {
    const std::optional<int> written = target_written_by(*loaded.pass, current.scene());
    if (written && loaded.facts.discards) return false;
    DrawDependencies inputs;
    std::ignore = prepare(loaded, resolution_of(layout_drawn_by(loaded)), inputs);
    if (!written) return current.image_drawn_from.matches(loaded, inputs);
    return current.drawn_from[*written][current.targets[*written].front_index()].matches(loaded, inputs);
  }

  void draw_targets(Redraw redraw) {
    for (const LoadedPass& loaded : current.passes) {
      if (loaded.pass->kind != PassKind::image) draw_into_target(loaded, redraw);
    }
  }

  void draw_into_target(const LoadedPass& loaded, Redraw redraw) {
    const int written = *target_written_by(*loaded.pass, current.scene());
    Target& target = current.targets[written];
    const TextureLayout& layout = target.back().spec().layout;
    DrawDependencies inputs;
    Draw draw = prepare(loaded, resolution_of(layout), inputs);
    draw.target = &target.back();
    draw.area = layout.size;

    // A cube's six million pixels are never worth drawing twice. Drawing the same again would also discard the same.
    std::array<Provenance, 2>& copies = current.drawn_from[written];
    const bool may_skip = redraw == Redraw::changed || loaded.pass->kind == PassKind::cubemap;
    if (may_skip &&
        copies[loaded.facts.discards ? target.back_index() : target.front_index()].matches(loaded, inputs)) {
      if (loaded.facts.discards) target.swap();
      return;
    }
    Provenance& drawn_from = copies[target.back_index()];
    drawn_from.forget();

    if (observer) observer(loaded.index);
    if (loaded.facts.has_storage) draw.storage = next_storage(current.storage.at(loaded.index));
    target.begin_draw();
    for (draw.face = 0; draw.face < layout.depth; ++draw.face) {
      inputs.uniforms.cube_face = draw.face;
      renderer.draw(draw);
    }
    inputs.uniforms.cube_face = 0;
    target.end_draw();
    drawn_from.note(inputs);
  }

  [[nodiscard]] std::array<Texture*, kStorageImages> next_storage(Target& images) {
    images.swap();
    images.begin_draw();
    renderer.clear(images.back());
    return {&images.back(), &images.front()};
  }

  // Fills `inputs`, to which the draw points.
  [[nodiscard]] Draw prepare(const LoadedPass& loaded, Vec3 resolution, DrawDependencies& inputs) const {
    inputs.pass = loaded.index;
    inputs.uniforms = frame;
    inputs.uniforms.resolution = resolution;
    Draw draw{.program = loaded.program.get(), .uniforms = &inputs.uniforms};
    for (std::size_t number = 0; number < loaded.pass->channels.size(); ++number) {
      const Channel& channel = loaded.pass->channels[number];
      Binding& binding = draw.channels.at(number);
      ChannelUniforms& uniforms = inputs.uniforms.channels[number];
      if (const std::optional<int> read = target_read_by(channel, current.scene())) {
        const Target& target = current.targets[*read];
        binding = {&target.front(), channel.sampler};
        uniforms.resolution = resolution_of(target.front().spec().layout);
        inputs.versions[number] = target.version();
      } else if (channel.kind == InputKind::media) {
        const auto texture = current.find_media(channel.index, channel);
        binding = texture->binding(channel.sampler);
        uniforms = texture->uniforms();
        inputs.versions[number] = texture->version();
      } else if (channel.kind == InputKind::keyboard) {
        binding = {keyboard.get(), {Filter::nearest, Wrap::clamp}};
        if (loaded.pass->kind != PassKind::cubemap) uniforms.resolution = resolution_of(kKeyboardLayout);
        inputs.versions[number] = keyboard_version;
      } else if (channel.kind >= InputKind::outgoing) {
        binding = {pictures[channel.kind == InputKind::incoming], channel.sampler};
        uniforms.resolution = resolution_of({.size = size});
        inputs.versions[number] = pictures_version;
      }
    }
    return draw;
  }

 private:
  [[nodiscard]] LoadedPass load_or_share(const Demo& demo, int index) const {
    const Pass& pass = demo.scene.passes[index];
    for (const LoadedPass& old : current.passes) {
      if (old.pass->kind == pass.kind && current.demo->modules[old.index] == demo.modules.at(index)) {
        return {index, &pass, old.facts, old.program};
      }
    }
    if (pass.kind == PassKind::image) return load_pass(demo, index, renderer, canvas_kind);
    return load_pass(demo, index, renderer,
                     {pass.kind == PassKind::buffer ? TexelFormat::rgba32f : TexelFormat::rgba16f});
  }

  [[nodiscard]] std::shared_ptr<MediaTexture> open_or_share(const Media& media, const Channel& channel) const {
    for (std::size_t old = 0; old < current.media.size(); ++old) {
      if (current.scene().media[old] != media) continue;
      if (auto texture = current.find_media(old, channel)) return texture;
    }
    return std::make_shared<MediaTexture>(media, channel, renderer, decoders);
  }

  // The present target whose texels the next demo's target `index` goes on with, if any.
  [[nodiscard]] const Target* predecessor(const LoadedDemo& next, std::size_t index) const {
    if (current.targets.empty()) return nullptr;
    const std::vector<Buffer>& before = current.scene().buffers;
    const std::vector<Buffer>& after = next.scene().buffers;
    if (index == after.size()) return current.targets.size() > before.size() ? &current.targets.back() : nullptr;
    // Names need not be unique, so the nth of a kind follows the nth.
    auto namesakes = std::count(after.begin(), after.begin() + static_cast<std::ptrdiff_t>(index), after[index]);
    for (std::size_t old = 0; old < before.size(); ++old) {
      if (before[old] != after[index]) continue;
      if (namesakes == 0) return &current.targets[old];
      --namesakes;
    }
    return nullptr;
  }
};

Playback::Playback(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer, Size size,
                   CanvasKind canvas)
    : Playback(std::move(demo), decoders, renderer, canvas) {
  create_textures(size);
}

Playback::Playback(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer,
                   CanvasKind canvas)
    : state_(new State{decoders, renderer, canvas}) {
  state_->current = state_->load(std::move(demo));
  for (const LoadedPass& loaded : state_->current.passes) {
    std::bitset<kMaxChannels> mipmapped;
    for (std::size_t number = 0; number < loaded.pass->channels.size(); ++number) {
      mipmapped[number] = needs_mipmaps(state_->current.scene(), loaded.pass->channels[number]);
    }
    renderer.precompile(*loaded.program, mipmapped);
  }
}

Playback::~Playback() = default;

void Playback::create_textures(Size size) {
  state_->size = size;
  state_->create_textures(state_->current);
}

void Playback::replace(std::shared_ptr<const Demo> demo) {
  LoadedDemo next = state_->load(std::move(demo));
  state_->create_textures(next);
  state_->current = std::move(next);
}

void Playback::resize(Size size) {
  if (size == state_->size) return;
  state_->remake_targets(size);
  state_->size = size;
  state_->canvas.reset();
}

void Playback::draw_frame(const FrameInput& input) {
  advance(input);
  draw_image({size()});
}

void Playback::advance(const FrameInput& input, Redraw redraw) {
  state_->begin_frame(input);
  state_->current.parameters.note_seen();
  state_->draw_targets(redraw);
}

void Playback::retime(const FrameInput& input) {
  state_->take_input(input);
  if (!state_->current.targets_remember) state_->draw_targets(Redraw::changed);
}

bool Playback::has_drawn(const FrameInput& input) {
  state_->begin_frame(input);
  return std::ranges::all_of(state_->current.passes,
                             [this](const LoadedPass& loaded) { return state_->is_up_to_date(loaded); });
}

void Playback::draw_image(const View& view) {
  const Size held = canvas().spec().layout.size;
  const Size needed{std::max(held.width, view.area.width), std::max(held.height, view.area.height)};
  if (needed != held) state_->canvas = create_canvas(needed);
  draw_image(view, *state_->canvas);
}

void Playback::draw_image(const View& view, Texture& canvas) {
  const LoadedPass& image = state_->current.passes.back();
  DrawDependencies inputs;
  Draw draw = state_->prepare(image, resolution_of({.size = size()}), inputs);
  const DrawDependencies in_any_view = inputs;
  inputs.uniforms.coord_scale = view.scale;
  inputs.uniforms.coord_offset = view.offset;
  draw.target = &canvas;
  draw.area = view.area;
  if (!canvas_has_memory()) draw.share = view.share;
  if (state_->observer) state_->observer(image.index);
  state_->current.image_drawn_from.forget();
  state_->renderer.draw(draw);
  state_->current.image_drawn_from.note(in_any_view);
}

const Texture& Playback::canvas() {
  if (!state_->canvas) state_->canvas = create_canvas(size());
  return *state_->canvas;
}

std::unique_ptr<Texture> Playback::create_canvas(Size size) const {
  const TextureLayout layout{TextureShape::flat, state_->canvas_kind.format, size};
  auto canvas = state_->renderer.create_texture({.layout = layout, .drawable = true});
  if (canvas_has_memory() && !state_->canvas_kind.keeps_alpha) state_->renderer.upload(*canvas, opaque_black(layout));
  return canvas;
}

Vec4 Playback::parameter(int index) const { return state_->frame.parameters.at(index); }
bool Playback::is_set(int index) const { return state_->current.parameters.is_set(index); }
void Playback::set_parameter(int index, std::optional<Vec4> value) {
  state_->current.parameters.set(index, value);
  state_->frame.parameters.at(index) = state_->current.parameters.all()[index];
}

void Playback::set_pictures(const Texture* outgoing, const Texture* incoming) {
  state_->pictures = {outgoing, incoming};
  ++state_->pictures_version;
}

const std::shared_ptr<const Demo>& Playback::shared_demo() const { return state_->current.demo; }
Size Playback::size() const { return state_->size; }
const Texture& Playback::buffer(int index) const { return state_->current.targets.at(index).front(); }

bool Playback::canvas_has_memory() const { return state_->current.passes.back().facts.discards; }
bool Playback::has_memory() const { return canvas_has_memory() || state_->current.targets_remember; }
const Animation& Playback::animation() const { return state_->current.animation; }

void Playback::observe_passes(std::function<void(int pass)> observer) { state_->observer = std::move(observer); }

PassInputs Playback::next_inputs(int pass) const {
  const LoadedDemo& current = state_->current;
  const LoadedPass& loaded = *std::ranges::find(current.passes, pass, &LoadedPass::index);
  PassInputs inputs;
  inputs.target = state_->layout_drawn_by(loaded);
  DrawDependencies dependencies;
  inputs.channels = state_->prepare(loaded, resolution_of(inputs.target), dependencies).channels;
  inputs.uniforms = dependencies.uniforms;
  if (loaded.facts.has_storage) inputs.storage = &current.storage.at(pass).back();
  return inputs;
}

PassInputs Playback::last_inputs(int pass) const {
  const LoadedDemo& current = state_->current;
  const Pass& described = current.scene().passes.at(pass);
  PassInputs inputs = next_inputs(pass);
  const std::optional<int> written = target_written_by(described, current.scene());
  if (!written) return inputs;
  if (inputs.storage) inputs.storage = &current.storage.at(pass).front();
  const auto& last = current.drawn_from[*written][current.targets[*written].front_index()].last();
  inputs.is_outdated = !last || last->pass != pass;
  if (!last) return inputs;
  inputs.uniforms = last->uniforms;
  for (std::size_t number = 0; number < described.channels.size(); ++number) {
    const std::optional<int> read = target_read_by(described.channels[number], current.scene());
    if (!read || current.targets[*read].version() == last->versions[number]) continue;
    const Target& target = current.targets[*read];
    inputs.channels[number].texture = &target.back();
    inputs.is_outdated |= &target.back() == &target.front() || target.version() != last->versions[number] + 1;
  }
  return inputs;
}

bool reads_keyboard(const Scene& scene) {
  for (const Pass& pass : scene.passes) {
    for (const Channel& channel : pass.channels) {
      if (channel.kind == InputKind::keyboard) return true;
    }
  }
  return false;
}

}  // namespace fragplay
