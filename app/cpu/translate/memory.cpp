// Variables, pointers, loads and stores.
#include <algorithm>

#include "cpu/ir/draw_inputs.h"
#include "cpu/ir/limits.h"
#include "cpu/translate/instructions.h"

namespace fragplay::cpu {
namespace {

// With this many places to choose from, selects are cheaper than memory, and the variable stays in registers.
constexpr std::size_t kMostChoices = 4;

Object pointer_to_table(Objects& objects, Id type, Scalars entries) {
  if (entries.empty()) entries.push_back(kZero);
  const auto slots = static_cast<std::uint32_t>(entries.size());
  return {.type = type, .address = {.table = objects.ir().add_table(entries), .slots = slots}};
}

Object pointer_to_new_variable(Objects& objects, Id type) {
  const std::uint32_t slots = std::max(objects.slots_of(objects.module().type(type).element), 1U);
  check_pixel_memory(slots);
  const VariableId variable = objects.new_variable(slots);
  objects.ir().append(Instr::clear(variable));
  return {.type = type, .address = {.variable = variable, .slots = slots}};
}

void declare_variable(Objects& objects, const CheckedInstruction& variable) {
  if (variable.size() < 4) return objects.define(variable[1], pointer_to_new_variable(objects, variable[0]));
  const Scalars initial = objects.scalars(variable[3]);
  const bool is_table = !objects.module().is_written(variable[1]) &&
                        std::ranges::all_of(initial, [&](Value value) { return objects.ir().per_draw(value); });
  if (is_table) return objects.define(variable[1], pointer_to_table(objects, variable[0], initial));
  const Object pointer = pointer_to_new_variable(objects, variable[0]);
  store_through(objects, pointer, initial);
  objects.define(variable[1], pointer);
}

void list_uniform_words(Objects& objects, Id type_id, std::uint64_t offset, std::uint32_t matrix_stride, int depth,
                        Scalars& words) {
  check_control_depth(depth);
  const Module& module = objects.module();
  const Type& type = module.type(type_id);
  if (type.slots == 0) return;
  if (type.kind == Type::Kind::scalar) {
    if (offset + 4 > sizeof(Uniforms)) refuse_unsupported("uniforms that are not in the module interface");
    words.push_back(objects.ir().pure(Instr::uniform(static_cast<std::uint32_t>(offset / 4))));
  }
  for (std::uint32_t member = 0; member < type.members.size(); ++member) {
    list_uniform_words(objects, type.members[member],
                       offset + module.decoration(type_id, spv::DecorationOffset, member).value_or(0),
                       module.decoration(type_id, spv::DecorationMatrixStride, member).value_or(16), depth + 1, words);
  }
  for (std::uint64_t index = 0; index < type.count; ++index) {
    const std::uint32_t natural = module.type(type.element).kind == Type::Kind::scalar ? 4 : matrix_stride;
    const std::uint32_t stride = module.decoration(type_id, spv::DecorationArrayStride).value_or(natural);
    list_uniform_words(objects, type.element, offset + index * stride, matrix_stride, depth + 1, words);
  }
}

Scalars built_in_input(Builder& ir, std::optional<std::uint32_t> built_in) {
  switch (built_in.value_or(spv::BuiltInMax)) {
    case spv::BuiltInFragCoord: return {ir.pure({Op::pixel_x}), ir.pure({Op::pixel_y}), ir.real(0.5F), ir.real(1)};
    case spv::BuiltInFrontFacing: return {kTrue};
    case spv::BuiltInHelperInvocation: return {kZero};
    case spv::BuiltInPointCoord: return {kZero, kZero};
    default: refuse_unsupported("inputs that are not in the module interface");
  }
}

void index_at_run_time(Builder& ir, Object& pointer, Value index, std::uint32_t count, std::uint32_t stride) {
  const Word step = Word(ir, index) * stride;
  std::vector<std::uint32_t>& choices = pointer.address.choices;
  if (pointer.scalars.empty()) {
    for (std::uint32_t choice = 0; choice < count && count <= kMostChoices; ++choice)
      choices.push_back(choice * stride);
    pointer.scalars.push_back(step.value());
  } else {
    choices.clear();
    pointer.scalars[0] = (step + Word(ir, pointer.scalars[0])).value();
  }
}

Object follow_chain(Objects& objects, const CheckedInstruction& chain) {
  Object pointer = objects.get(chain[2]);
  const Module& module = objects.module();
  const Type* type = &module.type(module.type(pointer.type).element);
  for (const Id id : chain.from(3)) {
    const Value index = objects.scalar(id);
    const std::optional<std::uint32_t> known = objects.ir().bits(index);
    if (type->kind == Type::Kind::structure && known && *known < type->members.size()) {
      pointer.address.offset += type->member_slots[*known];
      type = &module.type(type->members[*known]);
    } else if (type->kind == Type::Kind::sequence) {
      const Type& element = module.type(type->element);
      if (known) {
        pointer.address.offset += std::min(*known, type->count - 1) * element.slots;
      } else {
        index_at_run_time(objects.ir(), pointer, index, type->count, element.slots);
      }
      type = &element;
    } else {
      refuse_malformed("an access chain does not follow its type");
    }
  }
  pointer.type = chain[0];
  return pointer;
}

void check_range(const Address& address, std::size_t slots) {
  const std::uint64_t last_start =
      std::uint64_t{address.offset} + (address.choices.empty() ? 0 : address.choices.back());
  if (last_start + slots > address.slots) refuse_malformed("a load or store does not fit its variable");
}

Value load_slot(Builder& ir, const Address& address, Value moving, std::uint32_t offset) {
  if (address.table) return ir.lookup(*address.table, (Word(ir, moving) + offset).value());
  return ir.append(Instr::load(*address.variable, offset, moving));
}

}  // namespace

Scalars load_through(Objects& objects, const Object& pointer) {
  Builder& ir = objects.ir();
  const Address& address = pointer.address;
  Scalars loaded(objects.slots_of(objects.module().type(pointer.type).element));
  check_range(address, loaded.size());
  const Word moving(ir, pointer.scalars.empty() ? kZero : pointer.scalars[0]);
  for (std::uint32_t slot = 0; slot < loaded.size(); ++slot) {
    const std::uint32_t offset = address.offset + slot;
    Word value(ir, load_slot(ir, address, address.choices.empty() ? moving.value() : kZero, offset));
    for (const std::uint32_t choice : address.choices) {
      if (choice != 0)
        value = moving.equals(choice).choose(Word(ir, load_slot(ir, address, kZero, offset + choice)), value);
    }
    loaded[slot] = value.value();
  }
  return loaded;
}

void store_through(Objects& objects, const Object& pointer, const Scalars& scalars) {
  Builder& ir = objects.ir();
  const Address& address = pointer.address;
  if (!address.variable) refuse_malformed("a store goes to something that cannot be written");
  check_range(address, scalars.size());
  const Word moving(ir, pointer.scalars.empty() ? kZero : pointer.scalars[0]);
  if (scalars.size() == address.slots && std::ranges::count(scalars, kZero) == std::ssize(scalars)) {
    ir.append(Instr::clear(*address.variable));
    return;
  }
  const auto store = [&](Value at, std::uint32_t offset, Value value) {
    ir.append(Instr::store(*address.variable, value, offset, at));
  };
  for (std::uint32_t slot = 0; slot < scalars.size(); ++slot) {
    const std::uint32_t offset = address.offset + slot;
    if (address.choices.empty()) store(moving.value(), offset, scalars[slot]);
    for (const std::uint32_t choice : address.choices) {
      const Word old(ir, load_slot(ir, address, kZero, offset + choice));
      store(kZero, offset + choice, moving.equals(choice).choose(Word(ir, scalars[slot]), old).value());
    }
  }
}

std::optional<VariableId> declare_global(Objects& objects, const CheckedInstruction& variable) {
  const Module& module = objects.module();
  const Id type = variable[0];
  const Id id = variable[1];
  const Id pointee = module.type(type).element;
  const std::uint32_t binding = module.decoration(id, spv::DecorationBinding).value_or(0);
  switch (variable[2]) {
    case spv::StorageClassPrivate: declare_variable(objects, variable); break;
    case spv::StorageClassOutput:
      declare_variable(objects, variable);
      if (module.decoration(id, spv::DecorationLocation) == 0U && objects.slots_of(pointee) == 4) {
        return objects.get(id).address.variable;
      }
      break;
    case spv::StorageClassInput: {
      const Object pointer = pointer_to_new_variable(objects, type);
      store_through(objects, pointer, built_in_input(objects.ir(), module.decoration(id, spv::DecorationBuiltIn)));
      objects.define(id, pointer);
      break;
    }
    case spv::StorageClassUniform: {
      if (binding != kUniformBinding || objects.slots_of(pointee) > sizeof(Uniforms) / 4) {
        refuse_unsupported("uniform blocks that are not in the module interface");
      }
      Scalars words;
      list_uniform_words(objects, pointee, 0, 16, 0, words);
      objects.define(id, pointer_to_table(objects, type, std::move(words)));
      break;
    }
    case spv::StorageClassUniformConstant:
      if (is_storage_binding(binding)) {
        objects.define(id, {.type = type, .storage = binding - kFirstStorageBinding});
        break;
      }
      if (module.type(pointee).kind != Type::Kind::image || binding - kFirstChannelBinding >= kMaxChannels) {
        refuse_unsupported("textures that are not in the module interface");
      }
      objects.define(id, {.type = type, .channel = binding - kFirstChannelBinding});
      break;
    default: refuse_unsupported("variables of storage class " + std::to_string(variable[2]));
  }
  return std::nullopt;
}

bool translate_memory(Objects& objects, const CheckedInstruction& instruction) {
  switch (instruction.opcode()) {
    case spv::OpVariable: declare_variable(objects, instruction); return true;
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain: objects.define(instruction[1], follow_chain(objects, instruction)); return true;
    case spv::OpLoad:
      if (const Object& pointer = objects.get(instruction[2]); pointer.channel || pointer.storage) {
        objects.define(instruction[1],
                       {.type = instruction[0], .channel = pointer.channel, .storage = pointer.storage});
      } else {
        objects.define_result(instruction, load_through(objects, pointer));
      }
      return true;
    case spv::OpStore:
      store_through(objects, objects.get(instruction[0]), objects.scalars(instruction[1]));
      return true;
    case spv::OpCopyMemory:
      store_through(objects, objects.get(instruction[0]), load_through(objects, objects.get(instruction[1])));
      return true;
    default: return false;
  }
}

}  // namespace fragplay::cpu
