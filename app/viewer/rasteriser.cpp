#include "viewer/rasteriser.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "viewer/imgui_versions.h"

namespace fragplay::viewer {
namespace {

using window::blend_over;
using window::mix_pixels;
using window::Patch;
using window::Picture;
using window::scale_pixel;

// Pixels from the first corner up to, and not including, the second.
struct Box {
  int left = 0, top = 0, right = 0, bottom = 0;

  [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
  [[nodiscard]] Box meet(const Box& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  [[nodiscard]] Box join(const Box& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
};

// The first pixel whose centre is at or beyond `edge`. Triangles that share an edge thus share no pixel.
int first_pixel(float edge) { return static_cast<int>(std::ceil(std::clamp(edge, -1e6F, 1e6F) - 0.5F)); }

Box box_of(const ImVec4& corners) {
  return {first_pixel(corners.x), first_pixel(corners.y), first_pixel(corners.z), first_pixel(corners.w)};
}

std::uint32_t premultiply(ImU32 colour) { return scale_pixel(colour | 0xFF000000, colour >> 24); }

// A value that varies linearly over a triangle.
struct Plane {
  float origin = 0, per_x = 0, per_y = 0;

  Plane() = default;
  Plane(const std::array<ImDrawVert, 3>& corners, float first, float second, float third) {
    const ImVec2 a = corners[0].pos;
    const ImVec2 b{corners[1].pos.x - a.x, corners[1].pos.y - a.y};
    const ImVec2 c{corners[2].pos.x - a.x, corners[2].pos.y - a.y};
    const float area = b.x * c.y - b.y * c.x;
    if (std::abs(area) > 1e-4F) {
      per_x = ((second - first) * c.y - (third - first) * b.y) / area;
      per_y = ((third - first) * b.x - (second - first) * c.x) / area;
    }
    origin = first + per_x * (0.5F - a.x) + per_y * (0.5F - a.y);
  }
  // At a pixel's centre.
  [[nodiscard]] float at(int x, int y) const {
    return origin + per_x * static_cast<float>(x) + per_y * static_cast<float>(y);
  }
};

// `u` and `v` are in 256ths of a texel, from the first texel's centre.
std::uint32_t sample_picture(const Picture& picture, int u, int v) {
  const auto [width, height] = picture.size;
  u = std::clamp(u, 0, (width - 1) * 256);
  v = std::clamp(v, 0, (height - 1) * 256);
  const std::uint32_t* texel = &picture.pixels[(v >> 8) * width + (u >> 8)];
  const int right = (u & 255) != 0 ? 1 : 0;
  const int up = (v & 255) != 0 ? width : 0;
  return mix_pixels(mix_pixels(texel[0], texel[right], u & 255), mix_pixels(texel[up], texel[up + right], u & 255),
                    v & 255) |
         0xFF000000;
}

class TrianglePainter {
 public:
  TrianglePainter(const std::array<ImDrawVert, 3>& corners, const Picture* picture, const FontAtlas& font)
      : picture_(picture), font_(font), colour_(premultiply(corners[0].col)) {
    const auto& [a, b, c] = corners;
    textured_ = a.uv.x != b.uv.x || a.uv.x != c.uv.x || a.uv.y != b.uv.y || a.uv.y != c.uv.y;
    shaded_ = a.col != b.col || a.col != c.col;
    if (textured_) {
      const Size size = picture ? picture->size : font.size;
      const auto width = static_cast<float>(size.width);
      const auto height = static_cast<float>(size.height);
      u_ = Plane(corners, a.uv.x * width, b.uv.x * width, c.uv.x * width);
      v_ = Plane(corners, a.uv.y * height, b.uv.y * height, c.uv.y * height);
    }
    for (int channel = 0; shaded_ && channel < 4; ++channel) {
      const auto part = [&](ImU32 colour) { return static_cast<float>(premultiply(colour) >> 8 * channel & 255); };
      channels_[channel] = Plane(corners, part(a.col), part(b.col), part(c.col));
    }
  }

  // `out` is the pixels of row `y` from column `x` on.
  void paint(int x, int y, std::span<std::uint32_t> out) const {
    if (textured_ || shaded_) {
      for (std::uint32_t& pixel : out) pixel = blend_over(shade(x++, y), pixel);
    } else if (colour_ >> 24 == 255) {
      std::ranges::fill(out, colour_);
    } else {
      for (std::uint32_t& pixel : out) pixel = blend_over(colour_, pixel);
    }
  }

 private:
  [[nodiscard]] std::uint32_t shade(int x, int y) const {
    const std::uint32_t colour = shaded_ ? gradient(x, y) : colour_;
    if (!textured_) return colour;
    const float u = u_.at(x, y);
    const float v = v_.at(x, y);
    if (picture_) {
      return scale_pixel(sample_picture(*picture_, static_cast<int>(u * 256) - 128, static_cast<int>(v * 256) - 128),
                         colour >> 24);
    }
    // Glyphs lie on whole pixels, so the nearest texel is exact.
    const int column = std::clamp(static_cast<int>(u), 0, font_.size.width - 1);
    const int row = std::clamp(static_cast<int>(v), 0, font_.size.height - 1);
    return scale_pixel(colour, font_.texels[row * font_.size.width + column]);
  }

  [[nodiscard]] std::uint32_t gradient(int x, int y) const {
    const auto level = [&](int channel, int most) {
      return static_cast<std::uint32_t>(std::clamp(static_cast<int>(channels_[channel].at(x, y)), 0, most));
    };
    const auto alpha = static_cast<int>(level(3, 255));
    return level(0, alpha) | level(1, alpha) << 8 | level(2, alpha) << 16 | static_cast<std::uint32_t>(alpha) << 24;
  }

  const Picture* picture_;
  const FontAtlas& font_;
  std::uint32_t colour_;
  bool textured_ = false;
  bool shaded_ = false;
  Plane u_, v_;
  std::array<Plane, 4> channels_;
};

void draw_triangle(std::array<ImDrawVert, 3> corners, const Box& clip, const Picture* picture, const FontAtlas& font,
                   Patch& patch) {
  std::ranges::sort(corners, {}, [](const ImDrawVert& corner) { return corner.pos.y; });
  const ImVec2 top = corners[0].pos;
  const ImVec2 middle = corners[1].pos;
  const ImVec2 bottom = corners[2].pos;
  const TrianglePainter painter(corners, picture, font);
  const int end = std::min(first_pixel(bottom.y), clip.bottom);
  for (int y = std::max(first_pixel(top.y), clip.top); y < end; ++y) {
    const float centre = static_cast<float>(y) + 0.5F;
    const auto crossing = [&](ImVec2 from, ImVec2 to) {
      return first_pixel(from.x + (to.x - from.x) * (centre - from.y) / std::max(to.y - from.y, 1e-6F));
    };
    const int one = crossing(top, bottom);
    const int other = centre < middle.y ? crossing(top, middle) : crossing(middle, bottom);
    const int left = std::max(std::min(one, other), clip.left);
    const int right = std::min(std::max(one, other), clip.right);
    if (left >= right) continue;
    const std::size_t start = static_cast<std::size_t>(y - patch.y) * patch.size.width + (left - patch.x);
    painter.paint(left, y, std::span(patch.pixels).subspan(start, right - left));
  }
}

Box bounds_of(const ImDrawList& list) {
  ImVec4 bounds{1e6F, 1e6F, -1e6F, -1e6F};
  for (const ImDrawVert& corner : list.VtxBuffer) {
    bounds = {std::min(bounds.x, corner.pos.x), std::min(bounds.y, corner.pos.y), std::max(bounds.z, corner.pos.x),
              std::max(bounds.w, corner.pos.y)};
  }
  return box_of(bounds);
}

// Boxes that cover every list, and do not overlap.
std::vector<Box> patch_boxes(std::span<const ImDrawList* const> lists, const Box& screen) {
  std::vector<Box> boxes;
  for (const ImDrawList* list : lists) {
    Box box = bounds_of(*list).meet(screen);
    if (box.empty()) continue;
    const auto overlaps = [&](const Box& other) { return !box.meet(other).empty(); };
    for (auto found = std::ranges::find_if(boxes, overlaps); found != boxes.end();
         found = std::ranges::find_if(boxes, overlaps)) {
      box = box.join(*found);
      boxes.erase(found);
    }
    boxes.push_back(box);
  }
  return boxes;
}

void draw_list(const ImDrawList& list, const Box& box, const FontAtlas& font, Patch& patch) {
  if (bounds_of(list).meet(box).empty()) return;
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const Box clip = box_of(command.ClipRect).meet(box);
    const void* const texture = imgui::texture_of(command);
    const auto* const picture = texture == &font ? nullptr : static_cast<const Picture*>(texture);
    for (unsigned first = 0; first < command.ElemCount && !clip.empty(); first += 3) {
      const auto corner = [&](unsigned i) {
        return list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + first + i]];
      };
      draw_triangle({corner(0), corner(1), corner(2)}, clip, picture, font, patch);
    }
  }
}

}  // namespace

window::Layer rasterise(const ImDrawData& data, const FontAtlas& font) {
  const std::vector<const ImDrawList*> lists = imgui::lists_of(data);
  window::Layer layer;
  for (const Box& box : patch_boxes(lists, box_of({0, 0, data.DisplaySize.x, data.DisplaySize.y}))) {
    Patch& patch = layer.emplace_back(Patch{box.left, box.top, {box.right - box.left, box.bottom - box.top}});
    patch.pixels.resize(patch.size.area());
    for (const ImDrawList* list : lists) draw_list(*list, box, font, patch);
  }
  return layer;
}

}  // namespace fragplay::viewer
