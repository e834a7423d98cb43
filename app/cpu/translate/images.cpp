// Texture instructions. Projection, the choice of a cube's face and the level of detail become plain arithmetic here,
// so the samplers see only a position and a level.
#include <cstddef>

#include "cpu/ir/draw_inputs.h"
#include "cpu/ir/limits.h"
#include "cpu/translate/instructions.h"

namespace fragplay::cpu {
namespace {

using Point = std::array<Real, 3>;

// Which face of a cube a direction points at.
class CubeFace {
 public:
  explicit CubeFace(const Point& direction)
      : is_z_(direction[2].abs() >= direction[0].abs().max(direction[1].abs())),
        is_y_(direction[1].abs() >= direction[0].abs()),
        sign_(major(direction).as<Word>() & 0x80000000U) {}

  [[nodiscard]] Word index() const { return is_z_.choose(sign_.with(4U), is_y_ & 2U) + (sign_ >> 31U); }

  // Across the face, up it, and out through it.
  [[nodiscard]] Point turn(const Point& vector) const {
    const auto& [x, y, z] = vector;
    return {is_z_.choose(facing(x), is_y_.choose(x, facing(-z))), is_z_.choose(-y, is_y_.choose(facing(z), -y)),
            facing(major(vector))};
  }

 private:
  [[nodiscard]] Real major(const Point& vector) const {
    return is_z_.choose(vector[2], is_y_.choose(vector[1], vector[0]));
  }
  [[nodiscard]] Real facing(Real number) const { return (number.as<Word>() ^ sign_).as<Real>(); }

  Word is_z_, is_y_, sign_;
};

class ImageTranslator {
 public:
  ImageTranslator(Objects& objects, const CheckedInstruction& instruction)
      : objects_(objects), ir_(objects.ir()), instruction_(instruction) {
    const Object& texture = objects.get(instruction[2]);
    if (!texture.channel) refuse_malformed(instruction.name() + " is given no texture");
    channel_ = *texture.channel;
    dimension_ = objects.module().type(texture.type).dimension;
  }

  Scalars sample(bool projective) {
    read_operands(4);
    Point position = point(instruction_[3]);
    if (projective) {
      const Real divisor(ir_, scalar_at(objects_.scalars(instruction_[3]), axes()));
      for (std::size_t axis = 0; axis < axes(); ++axis) position[axis] = position[axis] / divisor;
    }
    Real level = level_ ? Real(ir_, *level_) : level_of_detail(position);
    if (bias_) level = level + Real(ir_, *bias_);
    const Word mipmapped(ir_, ir_.pure(Instr::mipmapped(channel_)));
    return sample_at(on_texture(position), mipmapped.choose(level, 0.0F), {.offset = constant_offset()});
  }

  Scalars fetch() {
    read_operands(4);
    std::array<Value, 4> args{kZero, kZero, kZero, level_.value_or(kZero)};
    for (std::size_t axis = 0; axis < axes(); ++axis) {
      args[axis] = ir_.op(Op::iadd, scalar_at(objects_.scalars(instruction_[3]), axis), offset_[axis]);
    }
    return components_of(Instr::fetch(channel_, args));
  }

  // One component of each of the four texels that a linear sample would blend.
  Scalars gather() {
    read_operands(5);
    const Point centre = on_texture(point(instruction_[3]));
    const std::uint32_t component = ir_.bits(objects_.scalar(instruction_[4])).value_or(0);
    Scalars result;
    for (const Vec2 corner : {Vec2{-0.5F, 0.5F}, Vec2{0.5F, 0.5F}, Vec2{0.5F, -0.5F}, Vec2{-0.5F, -0.5F}}) {
      Point position = centre;
      for (std::size_t axis = 0; axis < 2; ++axis) {
        position[axis] = centre[axis] + (Real(ir_, offset_[axis]).apply(Op::from_int) + corner[axis]) / real_size(axis);
      }
      result.push_back(scalar_at(sample_at(position, Real(ir_, kZero), {.nearest = true}), component));
    }
    return result;
  }

  Scalars size_at(Word level) {
    Scalars size(dimension_ == spv::Dim3D ? 3 : 2);
    for (std::size_t axis = 0; axis < size.size(); ++axis)
      size[axis] = (extent(axis) >> level).apply(Op::imax, 1U).value();
    return size;
  }

  Word level_count() { return extent(offsetof(TextureExtent, levels) / 4); }

  Scalars query_level() {
    const Real level = level_of_detail(point(instruction_[3]));
    return {level.max(0.0F).min((level_count() - 1U).apply<Real>(Op::from_int)).value(), level.value()};
  }

 private:
  [[nodiscard]] std::size_t axes() const { return dimension_ == spv::Dim2D ? 2 : 3; }

  Word extent(std::size_t word) {
    const std::size_t first = (offsetof(DrawInputs, extents) + channel_ * sizeof(TextureExtent)) / 4;
    return {ir_, ir_.pure(Instr::uniform(static_cast<std::uint32_t>(first + word)))};
  }
  Real real_size(std::size_t axis) { return extent(axis).apply<Real>(Op::from_int); }

  Point point(Id id) {
    const Scalars& scalars = objects_.scalars(id);
    const auto at = [&](std::size_t axis) { return Real(ir_, axis < axes() ? scalar_at(scalars, axis) : kZero); };
    return {at(0), at(1), at(2)};
  }

  void read_operands(std::size_t next) {
    if (instruction_.size() <= next) return;
    const std::uint32_t present = instruction_[next++];
    const std::uint32_t offsets = spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask;
    if (present >= spv::ImageOperandsConstOffsetsMask) refuse_unsupported("these operands of " + instruction_.name());
    if (present & spv::ImageOperandsBiasMask) bias_ = objects_.scalar(instruction_[next++]);
    if (present & spv::ImageOperandsLodMask) level_ = objects_.scalar(instruction_[next++]);
    if (present & spv::ImageOperandsGradMask) {
      gradients_ = {point(instruction_[next]), point(instruction_[next + 1])};
      next += 2;
    }
    if (present & offsets) {
      const Point offset = point(instruction_[next]);
      offset_ = {offset[0].value(), offset[1].value(), offset[2].value()};
    }
  }

  std::array<std::int8_t, 3> constant_offset() {
    std::array<std::int8_t, 3> offset{};
    for (std::size_t axis = 0; axis < offset.size(); ++axis) {
      const auto known = ir_.bits(offset_[axis]);
      if (!known) refuse_unsupported("a texture offset that is not constant");
      offset[axis] = static_cast<std::int8_t>(*known);
    }
    return offset;
  }

  [[nodiscard]] Point on_texture(const Point& position) const {
    if (dimension_ != spv::DimCube) return position;
    const CubeFace face(position);
    const auto [across, up, out] = face.turn(position);
    const Real scale = 0.5F / out;
    return {across * scale + 0.5F, up * scale + 0.5F, face.index().as<Real>()};
  }

  Real level_of_detail(const Point& position) {
    Real longest(ir_, kZero);
    for (const Op direction : {Op::ddx, Op::ddy}) {
      Point step = position;
      for (Real& axis : step) axis = Real(ir_, ir_.pure({direction, {axis.value()}}));
      if (gradients_) step = (*gradients_)[direction == Op::ddy];
      if (dimension_ == spv::DimCube) step = step_on_face(position, step);
      Scalars in_texels(dimension_ == spv::Dim3D ? 3 : 2);
      for (std::size_t axis = 0; axis < in_texels.size(); ++axis)
        in_texels[axis] = (step[axis] * real_size(axis)).value();
      const Real squared = dot(ir_, in_texels, in_texels);
      longest = direction == Op::ddx ? squared : longest.max(squared);
    }
    // GPUs choose one level for a whole quad.
    if (!gradients_) longest = Real(ir_, ir_.pure({Op::quad_first, {longest.value()}}));
    return longest.apply(Op::log2) * 0.5F;
  }

  static Point step_on_face(const Point& position, const Point& step) {
    const CubeFace face(position);
    const auto [across, up, out] = face.turn(position);
    const auto [step_across, step_up, step_out] = face.turn(step);
    const Real scale = 0.5F / out;
    const Real recession = step_out * scale * 2.0F;
    return {(step_across - across * recession) * scale, (step_up - up * recession) * scale, out};
  }

  Scalars sample_at(const Point& position, Real level, const SampleOptions& options) {
    const Instr::Arguments place{position[0].value(), position[1].value(), position[2].value(), level.value()};
    return components_of(Instr::sample(channel_, place, options));
  }

  Scalars components_of(const Instr& read) {
    const Value texel = ir_.pure(read);
    Scalars components;
    for (std::uint32_t index = 0; index < 4; ++index) {
      components.push_back(ir_.pure(Instr::component(texel, index)));
    }
    return components;
  }

  Objects& objects_;
  Builder& ir_;
  const CheckedInstruction& instruction_;
  std::uint32_t channel_ = 0;
  spv::Dim dimension_ = spv::Dim2D;
  std::optional<Value> bias_, level_;
  std::optional<std::array<Point, 2>> gradients_;
  std::array<Value, 3> offset_{};
};

std::optional<Scalars> read_texture(Objects& objects, const CheckedInstruction& instruction) {
  const auto texture = [&] { return ImageTranslator(objects, instruction); };
  switch (instruction.opcode()) {
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleExplicitLod: return texture().sample(false);
    case spv::OpImageSampleProjImplicitLod:
    case spv::OpImageSampleProjExplicitLod: return texture().sample(true);
    case spv::OpImageFetch: return texture().fetch();
    case spv::OpImageGather: return texture().gather();
    case spv::OpImageQuerySizeLod: return texture().size_at(Word(objects.ir(), objects.scalar(instruction[3])));
    case spv::OpImageQueryLevels: return Scalars{texture().level_count().value()};
    case spv::OpImageQueryLod: return texture().query_level();
    default: return std::nullopt;
  }
}

}  // namespace

bool translate_image(Objects& objects, const CheckedInstruction& instruction) {
  if (instruction.opcode() == spv::OpImage) {
    objects.define(instruction[1], {.type = instruction[0], .channel = objects.get(instruction[2]).channel});
    return true;
  }
  std::optional<Scalars> result = read_texture(objects, instruction);
  if (result) objects.define_result(instruction, std::move(*result));
  return result.has_value();
}

}  // namespace fragplay::cpu
