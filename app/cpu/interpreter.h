#pragma once

#include <optional>

#include "base/thread_pool.h"
#include "cpu/cpu_renderer.h"
#include "cpu/cpu_texture.h"
#include "cpu/draft/drafter.h"
#include "cpu/tile_scheduler.h"

namespace fragplay::cpu {

// The renderer behind create_renderer(). Every call has finished its work when it returns.
class Interpreter : public Renderer {
 public:
  explicit Interpreter(const Options& options);

  [[nodiscard]] std::string description() const override;
  [[nodiscard]] std::unique_ptr<Texture> create_texture(const TextureSpec& spec) override;
  [[nodiscard]] std::unique_ptr<Program> load_program(const Spirv& module, TexelFormat target) override;
  void precompile(Program& loaded, std::bitset<kMaxChannels> mipmapped) override;
  [[nodiscard]] std::unique_ptr<Readback> create_readback(const Texture& texture) override;
  void upload(Texture& texture, ByteView texels) override;
  void clear(Texture& texture) override;
  void copy(const Texture& from, Texture& to) override;
  void build_mipmaps(Texture& texture) override;
  void draw(const Draw& draw) override;
  void read(const Texture& texture, std::span<std::uint8_t> texels) override;
  void finish() override;

 protected:
  // All that a program needs for one draw.
  struct BoundDraw {
    BoundDraw(const Draw& draw, const CpuTexture& unbound);
    BoundDraw(const BoundDraw&) = delete;
    BoundDraw& operator=(const BoundDraw&) = delete;

    std::array<BoundTexture, kMaxChannels> channels;
    std::array<Level, kStorageImages> storage;
    ChannelSet mipmapped;
    DrawInputs inputs;
    TileState state;
  };

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const CpuTexture& unbound() const { return unbound_; }
  [[nodiscard]] Bytecode bytecode_of(const Program& program, ChannelSet mipmapped) const;

  // Draws a patch on this thread, and calls `observer.observe(state, step)` at each step that the executable watches.
  template <class Observer>
  void draw_observed(const Executable& executable, BoundDraw& bound, const TileScheduler::Patch& patch,
                     Observer& observer) {
    bound.state.observer = &observer;
    bound.state.probe = [](void* own, const TileState& state, std::uint32_t step) {
      static_cast<Observer*>(own)->observe(state, step);
    };
    TileScheduler scheduler(executable);
    scheduler.begin_draw(bound.state, bound.inputs);
    scheduler.draw(patch, cancelled());
  }

 private:
  void draw_whole(std::span<TileScheduler> schedulers, const Executable& executable, Size area);
  void draw_draft(std::span<TileScheduler> schedulers, const Executable& executable, const Level& target, double share);

  SimdTarget target_;
  const Machine& machine_;
  ThreadPool pool_;
  CpuTexture unbound_;
  std::optional<Drafter> drafter_;
};

}  // namespace fragplay::cpu
