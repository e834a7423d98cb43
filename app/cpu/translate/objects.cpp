#include "cpu/translate/objects.h"

#include <algorithm>

#include "cpu/ir/limits.h"

namespace fragplay::cpu {

Value scalar_at(const Scalars& scalars, std::size_t index) {
  if (index >= scalars.size()) refuse_malformed("an operand has the wrong type");
  return scalars[index];
}

Objects::Objects(const Module& module, Builder& builder) : module_(module), ir_(builder) {}

Objects::Entry& Objects::entry(Id id) { return entries_[module_.checked(id)]; }

const Object& Objects::get(Id id) {
  Entry& found = entry(id);
  if (found.valid_in == kEverywhere || found.valid_in == visit_) return found.object;
  if (found.valid_in == kNowhere || (!found.carrier && !found.object.scalars.empty())) {
    refuse_malformed("an id is used where it is not defined");
  }
  if (found.carrier) found.object.scalars = load_all(*found.carrier, found.object.scalars.size());
  found.valid_in = visit_;
  return found.object;
}

std::uint32_t Objects::slots_of(Id type) const {
  const std::uint32_t slots = module_.type(type).slots;
  check_inlined_size(slots);
  return slots;
}

void Objects::define(Id id, Object object) {
  // Copying large values makes no instructions, but it takes time and memory all the same.
  scalars_defined_ += object.scalars.size();
  check_inlined_size(scalars_defined_ / 8);
  Entry& defined = entry(id);
  if (defined.carrier && defined.object.scalars.size() != object.scalars.size()) defined.carrier.reset();
  defined.object = std::move(object);
  defined.valid_in = visit_;
  if (!defined.crosses || defined.object.scalars.empty()) return;
  if (!defined.carrier) defined.carrier = new_variable(defined.object.scalars.size());
  store_all(*defined.carrier, defined.object.scalars);
}

void Objects::define_result(const CheckedInstruction& instruction, Scalars scalars) {
  if (scalars.size() != slots_of(instruction[0])) refuse_malformed(instruction.name() + " has the wrong type");
  define(instruction[1], {.type = instruction[0], .scalars = std::move(scalars)});
}

void Objects::define_everywhere(Id id, Object object) { entry(id) = {std::move(object), kEverywhere}; }

void Objects::forget(Id id) { entry(id) = {}; }

void Objects::expect_crossing(Id id) { entry(id) = {.crosses = true}; }

VariableId Objects::new_variable(std::size_t slots) {
  return ir_.add_variable({.slots = static_cast<std::uint32_t>(std::max<std::size_t>(slots, 1))});
}

void Objects::store_all(VariableId variable, const Scalars& scalars) {
  for (std::uint32_t slot = 0; slot < scalars.size(); ++slot) {
    ir_.append(Instr::store(variable, scalars[slot], slot));
  }
}

Scalars Objects::load_all(VariableId variable, std::size_t slots) {
  Scalars scalars(slots);
  for (std::uint32_t slot = 0; slot < slots; ++slot) {
    scalars[slot] = ir_.append(Instr::load(variable, slot));
  }
  return scalars;
}

}  // namespace fragplay::cpu
