#include "cpu/interpreter.h"

#include <algorithm>
#include <utility>

#include "base/system/process.h"
#include "cpu/passes/passes.h"
#include "cpu/translate/translate.h"

namespace fragplay::cpu {
namespace {

// A pixel of a draft takes about this many times as long as one of a whole picture: it is unlike the others of its
// tile, it is likely to be on an edge, and others are interpolated from it.
constexpr double kCostOfASpot = 1.3;

// Optimised at the first draw, when it is known which channels need a level of detail.
struct CpuProgram final : Program {
  explicit CpuProgram(IrProgram translated) : ir(std::move(translated)) {}

  IrProgram ir;
  ChannelSet mipmapped = 0;
  std::optional<Executable> executable;
  std::vector<TileScheduler> schedulers;  // one for each worker
};

class DirectReadback final : public Readback {
 public:
  explicit DirectReadback(const CpuTexture& texture) : texture_(texture) {}
  void start() override {}
  [[nodiscard]] Rows wait() override { return texture_.rows(); }

 private:
  const CpuTexture& texture_;
};

CpuTexture& own(Texture& texture) { return static_cast<CpuTexture&>(texture); }
const CpuTexture& own(const Texture& texture) { return static_cast<const CpuTexture&>(texture); }

}  // namespace

Interpreter::BoundDraw::BoundDraw(const Draw& draw, const CpuTexture& unbound)
    : mipmapped(static_cast<ChannelSet>(mipmapped_channels(draw.channels).to_ulong())), inputs{*draw.uniforms} {
  for (auto binding = draw.channels.begin(); binding != draw.channels.end(); ++binding) {
    const auto index = binding - draw.channels.begin();
    const CpuTexture& texture = binding->texture ? own(*binding->texture) : unbound;
    const bool again =
        std::ranges::find(draw.channels.begin(), binding, binding->texture, &Binding::texture) != binding;
    const BoundTexture& bound = channels[index] = texture.bind(binding->sampler, again);
    inputs.extents[index] = {{bound.levels->width, bound.levels->height, bound.levels->depth}, bound.level_count};
  }
  for (int image = 0; image < kStorageImages; ++image) {
    if (draw.storage[image]) storage[image] = own(*draw.storage[image]).begin_drawing(0);
  }
  state.channels = channels.data();
  state.storage = storage.data();
  state.target = own(*draw.target).begin_drawing(draw.face);
  state.target_format = draw.target->spec().layout.format;
}

Interpreter::Interpreter(const Options& options)
    : target_(options.simd ? *options.simd : best_target()),
      machine_(machine_for(target_)),
      pool_(options.threads.value_or(system::usable_cores())),
      unbound_({.layout = {.format = TexelFormat::r8, .size = {1, 1}}}) {}

std::string Interpreter::description() const {
  return "interpreter (" + std::string(name_of(target_)) + ", " + std::to_string(pool_.workers()) +
         (pool_.workers() == 1 ? " thread)" : " threads)");
}

std::unique_ptr<Texture> Interpreter::create_texture(const TextureSpec& spec) {
  return std::make_unique<CpuTexture>(spec);
}

std::unique_ptr<Program> Interpreter::load_program(const Spirv& module, TexelFormat /*target*/) {
  return std::make_unique<CpuProgram>(translate(module, machine_.evaluate));
}

std::unique_ptr<Readback> Interpreter::create_readback(const Texture& texture) {
  const TextureLayout& layout = texture.spec().layout;
  const bool kept_as_it_is =
      layout.depth == 1 && (layout.format == TexelFormat::rgba8 || layout.format == TexelFormat::rgba32f);
  return kept_as_it_is ? std::make_unique<DirectReadback>(own(texture)) : Renderer::create_readback(texture);
}

void Interpreter::upload(Texture& texture, ByteView texels) { own(texture).upload(texels); }
void Interpreter::clear(Texture& texture) { own(texture).clear(); }
void Interpreter::copy(const Texture& from, Texture& to) { own(to).copy_from(own(from)); }
void Interpreter::build_mipmaps(Texture& texture) { own(texture).build_mipmaps(pool_); }
void Interpreter::read(const Texture& texture, std::span<std::uint8_t> texels) { own(texture).read(texels); }

void Interpreter::finish() {
  if (cancelled()) throw Cancelled();
}

Bytecode Interpreter::bytecode_of(const Program& program, ChannelSet mipmapped) const {
  return generate_bytecode(optimise(static_cast<const CpuProgram&>(program).ir, machine_.evaluate, mipmapped));
}

void Interpreter::precompile(Program& loaded, std::bitset<kMaxChannels> mipmapped) {
  auto& program = static_cast<CpuProgram&>(loaded);
  const auto channels = static_cast<ChannelSet>(mipmapped.to_ulong());
  if (program.executable && program.mipmapped == channels) return;
  const Bytecode bytecode = bytecode_of(program, channels);
  program.schedulers.clear();
  program.executable.emplace(bytecode, machine_);
  program.mipmapped = channels;
}

void Interpreter::draw(const Draw& draw) {
  const BoundDraw bound(draw, unbound_);
  auto& program = static_cast<CpuProgram&>(*draw.program);
  precompile(program, bound.mipmapped);
  while (std::ssize(program.schedulers) < pool_.workers()) program.schedulers.emplace_back(*program.executable);
  for (TileScheduler& scheduler : program.schedulers) scheduler.begin_draw(bound.state, bound.inputs);

  const Size area{std::min(draw.area.width, bound.state.target.width),
                  std::min(draw.area.height, bound.state.target.height)};
  if (draw.share < 1) {
    draw_draft(program.schedulers, *program.executable, bound.state.target, draw.share);
  } else {
    draw_whole(program.schedulers, *program.executable, area);
  }
  finish();
}

void Interpreter::draw_whole(std::span<TileScheduler> schedulers, const Executable& executable, Size area) {
  const PatchGrid patches(executable, area);
  pool_.for_each(patches.count(), [&](int index, int worker) {
    schedulers[worker].draw(patches[index], cancelled());
    note_progress();
  });
}

void Interpreter::draw_draft(std::span<TileScheduler> schedulers, const Executable& executable, const Level& target,
                             double share) {
  const Size size{target.width, target.height};
  if (!drafter_ || drafter_->size() != size) drafter_.emplace(machine_, pool_, size);
  const auto shade = [&](const SpotList& list, std::uint32_t* colours, int worker) {
    schedulers[worker].draw(list, colours, cancelled());
    note_progress();
  };
  drafter_->draw({.target = target,
                  .pixels = share / kCostOfASpot * static_cast<double>(size.area()),
                  .in_quads = executable.reads_idle_pixels(),
                  .shade = std::cref(shade)});
}

std::unique_ptr<Renderer> create_renderer(const Options& options) { return std::make_unique<Interpreter>(options); }

void check_module(const Spirv& module) {
  const Machine& machine = machine_for(best_target());
  const IrProgram optimised = optimise(translate(module, machine.evaluate), machine.evaluate, ~ChannelSet{0});
  const Executable linked(generate_bytecode(optimised), machine);
}

}  // namespace fragplay::cpu
