#pragma once

#include <functional>
#include <memory>

#include "base/error.h"
#include "demo/demo.h"
#include "media/decoders.h"
#include "playback/animation.h"
#include "playback/frame_input.h"
#include "playback/renderer.h"

namespace fragplay {

// Which part of the picture the Image pass draws, and how finely: the canvas's texel at (x, y) shows the point
// (x + 0.5, y + 0.5) * scale + offset of iResolution.
struct View {
  Size area;  // at the canvas's bottom left
  Vec2 scale{1, 1};
  Vec2 offset{};
  double share = 1;  // see Draw; it is 1 for an Image pass that can discard

  // The whole of a picture of `size`, in `area` texels.
  [[nodiscard]] static View whole(Size size, Size area);
};

// Whether a buffer pass is drawn even if all that it reads is as it was the last time.
enum class Redraw : std::uint8_t { all, changed };

// All that one draw of a pass reads, for a debugger. The textures last until the playback is next changed.
struct PassInputs {
  Uniforms uniforms;
  std::array<Binding, kMaxChannels> channels{};
  const Texture* storage = nullptr;  // as the frame before left it
  TextureLayout target;
  bool is_outdated = false;  // a buffer that it read has been drawn over since
};

// Shadertoy's rules for a frame, on any renderer: the order of the passes, what each reads, and its uniforms. It is
// used from the renderer's thread. Drawing allocates nothing, unless a size changes; like the renderer's own calls, it
// may return before the work is done, and may throw Cancelled.
class Playback {
 public:
  // `size` is iResolution. Decodes the media and loads every pass but Sound; an Error names the pass, and no file.
  // Audio and video channels follow each frame's time.
  Playback(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer, Size size,
           CanvasKind canvas = {});
  // The same in two steps. The slow one, which decodes and compiles, may be taken on any thread.
  Playback(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer, CanvasKind canvas);
  void create_textures(Size size);
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  ~Playback();

  // A whole frame, at full size.
  void draw_frame(const FrameInput& input);

  // The first half of a frame: the buffer passes, then the Cubemap pass. Frame 0 clears their targets first.
  void advance(const FrameInput& input, Redraw redraw = Redraw::all);
  // Another moment of the frame that advance() began, for motion blur. Buffers that carry state stay as they are.
  void retime(const FrameInput& input);
  // The second half, which may be repeated for the same frame: at another scale, or tile by tile.
  // The canvas grows if the view's area needs it.
  void draw_image(const View& view);
  // The same, into a canvas from create_canvas().
  void draw_image(const View& view, Texture& canvas);
  // Whether every pass would give what it gave last, so that this frame need not be drawn. If so, it is the current
  // one.
  [[nodiscard]] bool has_drawn(const FrameInput& input);

  // Buffers keep their texels, anchored at the bottom left, and the canvas is cleared.
  void resize(Size size);
  // Goes on with a recompiled demo. Buffers keep their state where name and size still match, and so do parameters
  // that set_parameter() changed, while their declaration stands. If this throws, the old demo plays on.
  void replace(std::shared_ptr<const Demo> demo);

  // By index into Scene::parameters. Setting no value resets it.
  [[nodiscard]] Vec4 parameter(int index) const;
  void set_parameter(int index, std::optional<Vec4> value);
  [[nodiscard]] bool is_set(int index) const;

  // What a transition's two inputs read from now on. Null is black.
  void set_pictures(const Texture* outgoing, const Texture* incoming);

  [[nodiscard]] const std::shared_ptr<const Demo>& shared_demo() const;
  [[nodiscard]] const Demo& demo() const { return *shared_demo(); }
  [[nodiscard]] Size size() const;
  // At least size(). The last view's area holds the picture. resize() and draw_image() may replace it.
  [[nodiscard]] const Texture& canvas();
  [[nodiscard]] std::unique_ptr<Texture> create_canvas(Size size) const;
  // The front copy of Scene::buffers[index], in rgba32f, until the next advance(), resize() or replace().
  [[nodiscard]] const Texture& buffer(int index) const;

  // Whether the Image pass can discard, so that the canvas carries pixels from one frame to the next.
  [[nodiscard]] bool canvas_has_memory() const;
  // Whether a frame can depend on the frames before it, through the buffers or the canvas.
  [[nodiscard]] bool has_memory() const;
  [[nodiscard]] const Animation& animation() const;

  // `observer` is called just before each pass is drawn, with its index into Scene::passes. After Cancelled, the last
  // call tells which pass was running, provided that the observer waits for the one before with Renderer::finish().
  void observe_passes(std::function<void(int pass)> observer);
  // By index into Scene::passes, for any but Sound: from within that observer, and after a frame. The Image pass is
  // taken to be drawn whole.
  [[nodiscard]] PassInputs next_inputs(int pass) const;
  [[nodiscard]] PassInputs last_inputs(int pass) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

[[nodiscard]] bool reads_keyboard(const Scene& scene);

}  // namespace fragplay
