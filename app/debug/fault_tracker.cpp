#include "debug/fault_tracker.h"

#include <algorithm>
#include <bit>

#include "debug/operations.h"
#include "debug/value_text.h"

namespace fragplay::debug {
namespace {

constexpr const char* kFromAConstant = "a constant expression";

// Makes `count` scalars of `to`, from `place` on, as faulty as those of `from` are from `first` on.
template <class Faults>
void copy_faults(const Faults& from, std::size_t first, std::size_t count, Faults& to, std::size_t place) {
  to.erase(to.lower_bound(place), to.lower_bound(place + count));
  for (auto fault = from.lower_bound(first); fault != from.lower_bound(first + count); ++fault) {
    to[fault->first - first + place] = fault->second;
  }
}

}  // namespace

FaultTracker::FaultTracker(const spirv::Index& module, Test is_faulty)
    : module_(module), is_faulty_(is_faulty), facts_(module.bound()) {
  for (const spirv::Instruction& in : module.head()) {
    if (in.op == spv::OpVariable && in.storage() == spv::StorageClassOutput) output_ = in.result();
    take_constant(in);
  }
}

void FaultTracker::take_constant(const spirv::Instruction& constant) {
  const spv::Op type = module_.definition(constant.result_type()).op;
  std::vector<float>& value = facts_[constant.result()].value;
  if (constant.op == spv::OpConstant && type == spv::OpTypeFloat) value = {std::bit_cast<float>(constant.argument(0))};
  if (constant.op != spv::OpConstantComposite || (type != spv::OpTypeVector && type != spv::OpTypeMatrix)) return;
  for (const spirv::Id part : constant.arguments()) std::ranges::copy(facts_[part].value, std::back_inserter(value));
}

FaultTracker::SharedOrigin FaultTracker::of_output() const {
  const Faults& faults = facts_[output_].faults;
  return faults.empty() ? nullptr : faults.begin()->second;
}

std::size_t FaultTracker::size_of(spirv::Id value) const {
  return static_cast<std::size_t>(module_.scalar_count(module_.type_of(value)));
}

std::size_t FaultTracker::offset_in(spirv::Id type, spirv::WordSpan indices) const {
  double offset = 0;
  for (const std::uint32_t index : indices) {
    if (module_.definition(type).op == spv::OpTypeStruct) {
      for (std::uint32_t member = 0; member < index; ++member)
        offset += module_.scalar_count(module_.part_type(type, member));
    } else {
      offset += index * module_.scalar_count(module_.part_type(type));
    }
    type = module_.part_type(type, index);
  }
  return static_cast<std::size_t>(offset);
}

FaultTracker::Place FaultTracker::place_of(spirv::Id pointer) const {
  const spirv::Instruction& chain = module_.definition(pointer);
  if (!chain.is_access_chain()) return facts_[pointer].place.value_or(Place{pointer});
  spirv::Words indices = facts_[pointer].indices;
  if (indices.empty()) {
    for (const spirv::Id index : chain.indices()) indices.push_back(module_.number(index).value_or(0));
  }
  Place place = place_of(chain.pointer());
  place.first_scalar += offset_in(module_.pointee_of(chain.pointer()), indices);
  return place;
}

void FaultTracker::enter(const spirv::Instruction& call) {
  const spirv::Instruction* parameter = &module_.definition(call.callee());
  for (const spirv::Id argument : call.call_arguments()) {
    ++parameter;
    facts_[parameter->result()] =
        module_.pointee_of(argument) != 0 ? Facts{.place = place_of(argument)} : facts_[argument];
  }
}

void FaultTracker::step(const spirv::Instruction& in, spirv::WordSpan scalars, std::uint32_t line) {
  if (in.op == spv::OpStore) {
    const auto [variable, first_scalar] = place_of(in.pointer());
    copy_faults(faults_of(in.stored_value(), line), 0, size_of(in.stored_value()), facts_[variable].faults,
                first_scalar);
  } else if (in.op == spv::OpReturnValue) {
    returned_ = faults_of(in.argument(0), line);
  } else if (in.is_access_chain()) {
    facts_[in.result()].indices.assign(scalars.begin(), scalars.end());
  } else if (in.result() != 0) {
    Facts& result = facts_[in.result()];
    const std::optional<Faults> moved = moved_by(in);
    result.faults = moved.value_or(Faults());
    result.value.clear();
    SharedOrigin own;
    for (const std::uint32_t bits : scalars) {
      const std::size_t scalar = result.value.size();
      result.value.push_back(std::bit_cast<float>(bits));
      if (!is_faulty_(result.value.back()) || result.faults.contains(scalar)) continue;
      const SharedOrigin inherited = moved ? nullptr : inherited_by(in, scalar);
      if (!inherited && !own) own = arise(line, describe(in));
      result.faults[scalar] = inherited ? inherited : own;
    }
  }
}

FaultTracker::Faults FaultTracker::faults_of(spirv::Id value, std::uint32_t line) {
  Faults faults = facts_[value].faults;
  const std::vector<float>& numbers = facts_[value].value;
  for (std::size_t scalar = 0; scalar < numbers.size(); ++scalar) {
    if (is_faulty_(numbers[scalar]) && !faults.contains(scalar)) faults[scalar] = arise(line, kFromAConstant);
  }
  return faults;
}

std::optional<FaultTracker::Faults> FaultTracker::moved_by(const spirv::Instruction& in) const {
  const auto faults_in = [&](std::size_t argument) -> const Faults& { return facts_[in.argument(argument)].faults; };
  Faults moved;
  switch (in.op) {
    case spv::OpFunctionCall: return returned_;
    case spv::OpCopyObject: return faults_in(0);
    case spv::OpLoad: {
      const auto [variable, first_scalar] = place_of(in.pointer());
      copy_faults(facts_[variable].faults, first_scalar, size_of(in.result()), moved, 0);
      return moved;
    }
    case spv::OpCompositeExtract:
      copy_faults(faults_in(0), offset_in(module_.type_of(in.argument(0)), in.arguments().subspan(1)),
                  size_of(in.result()), moved, 0);
      return moved;
    case spv::OpCompositeConstruct:
      for (std::size_t place = 0; const spirv::Id part : in.arguments()) {
        copy_faults(facts_[part].faults, 0, size_of(part), moved, place);
        place += size_of(part);
      }
      return moved;
    case spv::OpVectorShuffle:
      for (std::size_t place = 0; const std::size_t component : in.arguments().subspan(2)) {
        const std::size_t first_size = size_of(in.argument(0));
        const bool is_of_second = component >= first_size;
        copy_faults(faults_in(is_of_second ? 1 : 0), is_of_second ? component - first_size : component, 1, moved,
                    place++);
      }
      return moved;
    default: return std::nullopt;
  }
}

FaultTracker::SharedOrigin FaultTracker::inherited_by(const spirv::Instruction& in, std::size_t scalar) const {
  for (const spirv::Id input : in.inputs()) {
    if (input >= facts_.size() || facts_[input].faults.empty()) continue;
    const Faults& faults = facts_[input].faults;
    if (size_of(input) != size_of(in.result()) || mixes_components(in)) return faults.begin()->second;
    if (faults.contains(scalar)) return faults.at(scalar);
  }
  return nullptr;
}

FaultTracker::SharedOrigin FaultTracker::arise(std::uint32_t line, std::string operation) {
  auto origin = std::make_shared<const Origin>(line, std::move(operation));
  if (!first_) first_ = origin;
  return origin;
}

std::string FaultTracker::describe(const spirv::Instruction& in) const {
  std::vector<std::string> operands;
  for (const spirv::Id input : in.inputs()) {
    if (input >= facts_.size() || facts_[input].value.empty()) continue;
    const Facts& operand = facts_[input];
    if (operand.faults.empty() && std::ranges::any_of(operand.value, is_faulty_)) return kFromAConstant;
    operands.push_back(floats_text(operand.value));
  }
  return operation_text(in, operands);
}

}  // namespace fragplay::debug
