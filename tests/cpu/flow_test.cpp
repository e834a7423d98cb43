// Control flow, memory and derivatives, where the pixels of a tile part ways.
#include <algorithm>
#include <thread>

#include "compiler/compiler.h"
#include "shading.h"

namespace fragplay::test {
namespace {

Vec3 of(int r, int g = 0, int b = 0) { return {static_cast<float>(r), static_cast<float>(g), static_cast<float>(b)}; }

TEST(Flow, ValuesOutliveALoopThatPixelsLeaveAtDifferentTimes) {
  expect_pixels("",
                "int i, a = 1, b = 2, twice; for (i = 0; ; i++) { twice = 2 * i; if (i >= x) break; int t = a; a = b; "
                "b = t + y; }"
                "result = vec3(i, twice, a);",
                [](int x, int y) { return of(x, 2 * x, 1 + x % 2 + x / 2 * y); });
}

TEST(Flow, EarlyReturnsContinuesAndOutParameters) {
  expect_pixels(
      "bool find(int x, int y, out int at, inout int steps) { for (int i = 0; i < 400; i++) for (int j = 0; j < i; "
      "j++) {"
      "  if (j == y) continue; steps++; if (i + j == x) { at = i; return true; } } return false; }",
      "int at_i, steps = 5; result.x = float(find(x + 1, y, at_i, steps)); result.yz = vec2(at_i, steps);",
      [](int x, int y) {
        int steps = 5;
        for (int i = 0; i < 400; ++i) {
          for (int j = 0; j < i; ++j) {
            steps += j != y;
            if (j != y && i + j == x + 1) return of(1, i, steps);
          }
        }
        return of(0, 0, steps);
      });
}

TEST(Flow, SwitchFallsThroughItsDefault) {
  expect_pixels("",
                "int r; switch (x % 7) { case 5: r += 1; case 0: r += 10; if (y > 9) break; default: r += 100; case 2: "
                "r += 1000; break; case 3: r = -1; }"
                "result.x = float(r);",
                [](int x, int y) {
                  const int rest = y > 9 ? 0 : 1100;
                  return of(std::array{10 + rest, 1100, 1000, -1, 1100, 11 + rest, 1100}[x % 7]);
                });
}

TEST(Flow, NestedStructsOfArraysFilledInNestedLoops) {
  expect_pixels(
      "struct Cell { ivec2 pair; float weights[5]; }; struct Grid { int before; Cell cells[6]; mat2 after; };",
      "Grid grids[2]; for (int g = 0; g < 2; g++) for (int i = 0; i <= x % 6; i++) { grids[g].cells[i].pair[y % 2] = i "
      "+ g;"
      "  for (int j = 0; j < 3 + y % 3; j++) grids[g].cells[(i + y) % 6].weights[j] = float(100 * g + 10 * i + j); }"
      "Grid copy = grids[x % 2]; copy.after[y % 2][x % 2] = 7.;"
      "result = vec3(copy.cells[y % 6].weights[3], copy.cells[2].pair.y, float(copy.before) + copy.after[1][0]);",
      [](int x, int y) {
        return of(y % 3 > 0 ? 100 * (x % 2) + 3 : 0, x % 6 >= 2 && y % 2 == 1 ? 2 + x % 2 : 0,
                  y % 2 == 1 && x % 2 == 0 ? 7 : 0);
      });
}

TEST(Flow, TablesOfConstantsAndOfUniforms) {
  expect_pixels(
      "const int primes[] = int[](2, 3, 5, 7, 11, 13);",
      "float times[] = float[](iTime, 1., iTime * 4., 9., iResolution.x); result = vec3(primes[x - 3], times[y % 5], "
      "primes[iFrame]);",
      [](int x, int y) {
        return of(std::array{2, 3, 5, 7, 11, 13}[std::clamp(x - 3, 0, 5)], std::array{2, 1, 8, 9, 37}[y % 5], 7);
      });
}

TEST(Flow, ALoopThatNeverRepeatsMayHaveALongBody) {
  expect_pixels("",
                "float s = at.x; for (int i = 0; i < 9; s += 1., i += int(s)) { s = floor(s) * 2.; if (y > 3) { s = "
                "abs(s - 9.); } break; } result.x = s;",
                [](int x, int y) { return of(y > 3 ? std::abs(2 * x - 9) : 2 * x); });
}

TEST(Flow, BranchesOfWhichOneSideRepeatsAndTheOtherLeaves) {
  expect_pixels("",
                "for (int i = 0; i < 50; i++) if (i >= x) { int kept; if (i < y) { continue; } else { kept = i * 3; } "
                "result.x = float(kept + 1); break; }",
                [](int x, int y) { return of(3 * std::max(x, y) + 1); });
}

TEST(Flow, DiscardedPixelsKeepTheirTexelsAndServeTheirNeighbours) {
  expect_pixels(
      "",
      "if ((x + y) % 3 == 0) discard; float v = 0.; if (y >= 0) for (int i = 0; i <= x; i++) v += float(y + 1);"
      "result = vec3(dFdx(v), dFdy(v), fwidth(v));",
      [](int x, int y) { return (x + y) % 3 == 0 ? of(-1, -1, -1) : of(y + 1, x + 1, x + y + 2); });
}

TEST(Flow, WhatAllPixelsShareHasNoSlope) {
  expect_pixels(
      "", "for (int i = 0; i < iFrame; i++) result += vec3(dFdx(iTime), dFdy(float(i)), dFdx(at.x / (1. / 0.)) + 1.);",
      [](int, int) { return of(0, 0, 3); });
}

TEST(Flow, DiscardEndsALoop) {
  expect_pixels("", "for (int i = 0; x % 2 == 0 || i < y; i++) if (i > 40) discard; result.x = dFdx(at.x);",
                [](int x, int) { return x % 2 == 0 ? of(-1, -1, -1) : of(1); });
}

// More live values than an instruction's head can name. What differs between pixels takes a round for each of them to
// reach the first.
TEST(Flow, ThousandsOfValuesShiftThroughALoop) {
  constexpr int kCount = 2000;
  std::string declarations;
  std::string shifts;
  for (int index = 0; index < kCount; ++index) {
    const std::string name = "v" + std::to_string(index);
    declarations += "float " + name + " = " + std::to_string(index) + ".;";
    shifts += name + " = " + (index + 1 < kCount ? "v" + std::to_string(index + 1) : "at.y") + " + 2.;";
  }
  expect_pixels(declarations, "for (int i = 0; i < x; i++) {" + shifts + "} result = vec3(v0, v1000, 2. * v1999);",
                [](int x, int y) { return of(3 * x, 1000 + 3 * x, x == 0 ? 2 * 1999 : 2 * y + 5); });
}

TEST(Flow, ALongLoopOfWorkThatNoPixelAffects) {
  expect_pixels("",
                "int nearest = 9999; for (int i = min(iFrame, 0); i < 700; i++) nearest = min(nearest, abs((i * i * 7 "
                "+ iFrame) % 1001 - 9 * x) + y);"
                "result.x = float(nearest);",
                [](int x, int y) {
                  int nearest = 9999;
                  for (int i = 0; i < 700; ++i)
                    nearest = std::min(nearest, std::abs((i * i * 7 + 3) % 1001 - 9 * x) + y);
                  return of(nearest);
                });
}

TEST(Flow, LongLoopsRunToTheirEnd) {
  expect_pixels("", "int n; for (int i = 0; i < (x + y == 0 ? 3000000 : 70); i++) n += 1 + i % 2; result.x = float(n);",
                [](int x, int y) { return of(x + y == 0 ? 4'500'000 : 105); });
}

TEST(Flow, WholeQuotientsStayWhole) {
  expect_pixels("",
                "result = vec3(floor(float(x) * 41. / 41.), mod(float(x) * 37., iResolution.x), floor(length(vec2(3 * "
                "y, 4 * y))));",
                [](int x, int y) { return of(x, 0, 5 * y); });
}

TEST(Flow, ThePictureDoesNotDependOnTheThreads) {
  // Derivatives of values that only some pixels have are undefined, but must be the same every time.
  const Spirv module = compiler::compile_image(R"(void mainImage(out vec4 o, vec2 p) {
    vec2 z, c = p / 100. - vec2(2, .6);
    for (int i = 0; i < 300 && dot(z, z) < 4.; i++) z = vec2(z.x * z.x - z.y * z.y, 2. * z.x * z.y) + c;
    if (z.x > 0.) { for (int i = 0; i < int(p.y) % 9; i++) z = sin(z.yx * 3.); o.z = dFdx(z.x) + dFdy(z.y); }
    o.xy = z; })");
  const auto picture = [&](int threads) {
    return shade(*cpu::create_renderer({.threads = threads}), module, {300, 130});
  };
  const std::vector<Vec4> alone = picture(1);
  for (const int threads : {2, 7})
    EXPECT_TRUE(std::ranges::equal(bytes_of(picture(threads)), bytes_of(alone))) << threads;
}

TEST(Flow, AnEndlessLoopCanBeCancelled) {
  for (const std::string condition : {"true", "o.x >= 0."}) {
    const Spirv module =
        compiler::compile_image("void mainImage(out vec4 o, vec2 p) { while (" + condition + ") o.x += p.x; }");
    const auto renderer = cpu::create_renderer({});
    const std::jthread canceller([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      renderer->cancel();
    });
    EXPECT_THROW((void)shade(*renderer, module), Cancelled);
  }
}

}  // namespace
}  // namespace fragplay::test
