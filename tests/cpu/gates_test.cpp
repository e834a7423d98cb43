#include "compiler/compiler.h"
#include "cpu/interpreter.h"
#include "shading.h"

namespace fragplay::test {
namespace {

// Draws one patch, and counts the tiles that pixels were packed into.
class PackCounter : public cpu::Interpreter {
 public:
  explicit PackCounter(cpu::SimdTarget target) : Interpreter({.simd = target, .threads = 1}) {}

  void draw(const Draw& draw) override {
    static const cpu::Machine* real = nullptr;
    real = &machine();
    cpu::Machine counting = *real;
    counting.run = [](cpu::TileState& state, const std::atomic<bool>& cancelled) {
      const cpu::Stop stop = real->run(state, cancelled);
      packed_tiles += stop == cpu::Stop::unpack ? 1 : 0;
      return stop;
    };
    packed_tiles = 0;
    const BoundDraw bound(draw, unbound());
    const cpu::Executable executable(bytecode_of(*draw.program, 0), counting);
    cpu::TileScheduler scheduler(executable);
    scheduler.begin_draw(bound.state, bound.inputs);
    scheduler.draw({0, 0, draw.area, draw.area}, cancelled());
  }

  static inline int packed_tiles = 0;
};

TEST(Gates, PackTheFewPixelsOfManyTilesThatTakeACostlyBranch) {
  constexpr Size kPatch{64, 32};
  const auto module_where = [](const std::string& condition) {
    return compiler::compile_image(R"(void mainImage(out vec4 o, vec2 p) {
      int sum = int(p.x + 64. * floor(p.y));
      if ()" + condition + R"() for (int i = 0; i < 100 * iFrame; i++) sum = (sum * 5 + i) % 1009;
      o.r = float(sum);
    })");
  };
  for (const cpu::SimdTarget target : cpu::available_targets()) {
    PackCounter renderer(target);
    // Each tile of the lowest row has a few such pixels, and one tile can hold them all.
    const std::vector<Vec4> pixels = shade(renderer, module_where("int(p.x) % 4 == 1 && int(p.y) % 32 == 3"), kPatch);
    EXPECT_EQ(PackCounter::packed_tiles, 1) << name_of(target);
    for (int index = 0; index < std::ssize(pixels); ++index) {
      int sum = index;
      for (int i = 0; index % 4 == 1 && index / 64 == 3 && i < 300; ++i) sum = (sum * 5 + i) % 1009;
      ASSERT_EQ(pixels[index][0], sum) << index;
    }
    static_cast<void>(shade(renderer, module_where("p.x > 0."), kPatch));
    EXPECT_EQ(PackCounter::packed_tiles, 0) << name_of(target);
  }
}

}  // namespace
}  // namespace fragplay::test
