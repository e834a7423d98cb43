#pragma once

#include <array>
#include <atomic>
#include <bitset>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "demo/demo.h"
#include "demo/texture_data.h"

// The seam between playback and the renderers. A renderer knows textures, programs and draws, and nothing of
// Shadertoy's rules. Row 0 is the bottom row everywhere.
//
// One thread at a time uses a renderer, except where a call says otherwise. Calls take effect in order, but may return
// before the work is done: only read() and finish() wait for all of it. Textures and programs may be destroyed at any
// time before their renderer.
namespace fragplay {

struct TextureSpec {
  TextureLayout layout;
  bool mipmapped = false;
  bool drawable = false;
};

class Texture {
 public:
  explicit Texture(const TextureSpec& spec) : spec_(spec) {}
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  virtual ~Texture();

  [[nodiscard]] const TextureSpec& spec() const { return spec_; }

 private:
  TextureSpec spec_;
};

// A module made ready to run.
class Program {
 public:
  Program() = default;
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  virtual ~Program();
};

// Filter::mipmap on a texture without mipmaps acts as Filter::linear. The other filters read level 0 only, but a fetch
// reaches any level. Cubes filter across their edges and ignore the wrap mode.
struct Binding {
  // Null reads as a 1 x 1 texture of (0, 0, 0, 1), whatever shape the module declares.
  const Texture* texture = nullptr;
  Sampler sampler;
};

[[nodiscard]] std::bitset<kMaxChannels> mipmapped_channels(const std::array<Binding, kMaxChannels>& channels);

// Runs a program once for each texel of `area`, at the bottom left of level 0 of `target`, which none of the channels
// may be. A discarded pixel keeps its texel. Storing to rgba8 clamps and rounds, and turns NaN into 0.
struct Draw {
  Program* program = nullptr;
  Texture* target = nullptr;
  int face = 0;
  Size area;
  const Uniforms* uniforms = nullptr;
  std::array<Binding, kMaxChannels> channels{};
  // Flat r32ui textures, for a program that has storage images. A read outside one gives zero, and a write does
  // nothing.
  std::array<Texture*, kStorageImages> storage{};
  // Below 1, the interpreter makes a draft that takes about this share of the time: it shades some texels and
  // interpolates the rest. That is for all of an rgba8 target, which it leaves opaque, and a program that never
  // discards.
  double share = 1;
};

// Texels in the host's memory: the bottom row, and each next one `pitch` bytes further on.
struct Rows {
  const std::uint8_t* bottom = nullptr;
  std::size_t pitch = 0;

  [[nodiscard]] const std::uint8_t* operator[](int row) const { return bottom + static_cast<std::size_t>(row) * pitch; }
};

// The pitch of rows with no padding.
[[nodiscard]] std::size_t row_bytes(const TextureLayout& layout);

// Brings level 0 of one texture to the host, again and again, while the renderer goes on with other work.
class Readback {
 public:
  Readback() = default;
  Readback(const Readback&) = delete;
  Readback& operator=(const Readback&) = delete;
  virtual ~Readback();

  // On the renderer's thread: asks for the texture as the calls so far leave it.
  virtual void start() = 0;
  // On any one thread, after start(): the texels. They last until the texture is next written.
  [[nodiscard]] virtual Rows wait() = 0;
};

// Thrown by a call that cancel() has cut short. What it was drawing is left partly drawn.
class Cancelled : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "rendering was cancelled"; }
};

class Renderer {
 public:
  Renderer() = default;
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  virtual ~Renderer();

  // For the user: "interpreter (avx512, 8 threads)", "Vulkan (NAME)".
  [[nodiscard]] virtual std::string description() const = 0;

  // Every texel of a new texture is zero.
  [[nodiscard]] virtual std::unique_ptr<Texture> create_texture(const TextureSpec& spec) = 0;
  // `target` is the format that the program will draw into. Throws an Error that names no file. Any thread may call
  // this, if loads_on_any_thread().
  [[nodiscard]] virtual std::unique_ptr<Program> load_program(const Spirv& module, TexelFormat target) = 0;
  // Likewise, before the program is drawn: does the compiling that is otherwise left to its first draw, in which
  // these channels will be sampled with mipmaps.
  virtual void precompile(Program& program, std::bitset<kMaxChannels> mipmapped) = 0;
  [[nodiscard]] virtual bool loads_on_any_thread() const { return true; }

  // Replaces level 0 with texels laid out as in TextureData.
  virtual void upload(Texture& texture, ByteView texels) = 0;
  // Sets every level to zero.
  virtual void clear(Texture& texture) = 0;
  // Copies level 0, unscaled, where two flat textures of one format overlap when anchored at the bottom left.
  virtual void copy(const Texture& from, Texture& to) = 0;
  // Level sizes halve and round down; each texel is a linear sample of the level before at its own centre.
  virtual void build_mipmaps(Texture& texture) = 0;
  virtual void draw(const Draw& draw) = 0;

  // Fills `texels` with level 0, laid out as in TextureData.
  virtual void read(const Texture& texture, std::span<std::uint8_t> texels) = 0;
  virtual void finish() = 0;
  // Sets all the work so far going, and waits for that which came before the last such call: two frames are in flight.
  virtual void end_frame() { finish(); }
  // A clock that runs while the renderer works. One that works behind the calls counts what it expects each draw to
  // take, and puts that right in finish().
  [[nodiscard]] virtual double work_seconds() const;
  // The texture and the renderer must outlive it. Unless a renderer knows better, it copies through read().
  [[nodiscard]] virtual std::unique_ptr<Readback> create_readback(const Texture& texture);

  // From any thread: makes the running and all later draws and waits throw Cancelled soon, until resume().
  void cancel() { cancelled_ = true; }
  void resume() { cancelled_ = false; }
  // From any thread: a number that changes whenever a piece of work ends, which tells a slow draw from a stuck one.
  [[nodiscard]] unsigned progress() const { return progress_.load(std::memory_order_relaxed); }

 protected:
  [[nodiscard]] const std::atomic<bool>& cancelled() const { return cancelled_; }
  void note_progress() { progress_.fetch_add(1, std::memory_order_relaxed); }

 private:
  std::atomic<bool> cancelled_{false};
  alignas(64) std::atomic<unsigned> progress_{0};  // apart from the flag, which every worker polls
};

using RendererFactory = std::function<std::unique_ptr<Renderer>()>;

}  // namespace fragplay
