// The program is walked twice. The first walk learns which values some instruction reads from memory; only those get a
// register and a store. It also counts the scalars.
#include <algorithm>

#include "cpu/bytecode/bytecode.h"
#include "cpu/bytecode/gates.h"
#include "cpu/ir/draw_inputs.h"

namespace fragplay::cpu {
namespace {

constexpr Operand kAccumulator{Place::accumulator};
constexpr std::uint32_t kUnassigned = ~0U;

class Generator {
 public:
  explicit Generator(const IrProgram& program)
      : program_(program),
        divergence_(program),
        allocator_(program, divergence_),
        gates_(plan_gates(program, divergence_, allocator_)),
        components_(program.size()),
        stored_(program.size()),
        needs_register_(allocator_.count()),
        register_of_(allocator_.count()) {
    for (Value index = 0; index < program.size(); ++index) {
      const Instr& instr = program.code[index];
      if (instr.op == Op::component) components_[instr.args[0]].push_back(index);
    }
  }

  Bytecode run() && {
    place_tables(0);
    walk();
    const std::uint32_t registers = allocator_.allocate(needs_register_, register_of_);
    place_tables(static_cast<std::uint32_t>(out_.scalars.size()));
    walk();
    out_.registers = registers;
    for (const std::vector<Value>& table : program_.tables) {
      for (const Value entry : table) {
        const Instr& instr = program_.code[entry];
        out_.scalars.push_back(instr.op == Op::constant ? instr.bits() : 0);  // fill_table() has seen to the others
      }
    }
    out_.is_constant.resize(out_.scalars.size());
    for (std::size_t index = 0; index < gates_.size(); ++index) {
      list_operands(gates_[index].read, out_.gates[index].read);
      list_operands(gates_[index].written, out_.gates[index].written);
    }
    return std::move(out_);
  }

 private:
  struct DivergentBlock {
    Label label;
    std::vector<std::size_t> waiting;  // steps that go to its end when no pixel is left
    std::vector<std::size_t> gates;
  };

  void walk() {
    out_ = {.scalars = std::vector<std::uint32_t>(sizeof(DrawInputs) / 4)};
    scalar_of_.assign(allocator_.count(), kUnassigned);
    table_filled_.assign(program_.tables.size(), false);
    jumps_to_.assign(program_.label_count, {});
    mask_of_.assign(program_.label_count, 0);
    open_ = {DivergentBlock{}};
    in_accumulator_ = kZero;
    place_scalars_of_tiles();

    for (Value index = 0; index < program_.prologue_size; ++index) generate(index);
    for (std::uint32_t table = 0; table < program_.tables.size(); ++table) fill_table(table);
    emit({.op = Opcode::halt});
    out_.tile_entry = next_step();
    for (Value index = program_.prologue_size; index < program_.size(); ++index) {
      generate(index);
      if (const GatePlan* gate = gate_after(index)) emit_gate(*gate);
    }
    resolve(open_.front().waiting);
    emit({.op = Opcode::halt});
  }

  void generate(Value index) {
    const Instr& instr = program_.code[index];
    if (instr.line != 0 && instr.op != Op::constant) line_ = instr.line;
    switch (instr.op) {
      case Op::constant:
      case Op::uniform:
      case Op::component: break;
      case Op::begin: begin_block(instr.label()); break;
      case Op::exit: exit_block(instr); break;
      case Op::end: end_block(instr.label()); break;
      case Op::loop:
        if (gate_after(index)) {
          round_counter_ = new_scalar();
          emit({Opcode::copy, Sink::scalar, {in_memory(kZero)}, {round_counter_}});
        }
        loops_.push_back(next_step());
        in_accumulator_ = kZero;
        break;
      case Op::repeat:
        emit({.op = Opcode::repeat, .target = loops_.back()});
        loops_.pop_back();
        break;
      case Op::sample:
      case Op::fetch:
      case Op::access:
      case Op::note:
      case Op::output: emit_with_operands_in_memory(index); break;
      case Op::clear:
      case Op::load:
      case Op::store:
        if (program_.variables[instr.variable()].kind == Variable::Kind::memory) {
          access_array(index);
        } else {
          copy_variable(index);
        }
        break;
      case Op::lookup: {
        fill_table(instr.table());
        const Operand start{Place::scalar, table_start_[instr.table()]};
        const auto length = static_cast<std::uint32_t>(program_.tables[instr.table()].size());
        compute(index, {.op = Opcode::lookup, .outputs = {Operand{}, start}, .length = length}, instr.operands());
        break;
      }
      default:
        out_.reads_idle_pixels |= reads_neighbours(instr.op);
        compute(index, {.op = opcode_of(instr.op)}, instr.operands());
    }
  }

  [[nodiscard]] std::uint32_t next_step() const { return static_cast<std::uint32_t>(out_.steps.size()); }
  void emit(const Step& step) { out_.steps.emplace_back(step).line = line_; }

  Operand new_scalar() {
    out_.scalars.push_back(0);
    return {Place::scalar, static_cast<std::uint32_t>(out_.scalars.size() - 1)};
  }

  Operand scalar_operand(VirtualRegister reg) {
    if (scalar_of_[reg] == kUnassigned) scalar_of_[reg] = new_scalar().index;
    return {Place::scalar, scalar_of_[reg]};
  }

  Operand vector_operand(VirtualRegister reg) {
    needs_register_[reg] = true;
    return {Place::vector, register_of_[reg]};
  }

  // Where the value is in memory; asking makes sure that it is put there.
  Operand in_memory(Value value) {
    const Instr& instr = program_.code[value];
    if (instr.op == Op::uniform) return {Place::scalar, instr.word()};
    if (divergence_.values[value]) {
      stored_[value] = true;
      return vector_operand(allocator_.of_value(value));
    }
    const Operand scalar = scalar_operand(allocator_.of_value(value));
    if (instr.op == Op::constant) {
      out_.scalars[scalar.index] = instr.bits();
      out_.is_constant.resize(out_.scalars.size());
      out_.is_constant[scalar.index] = true;
    }
    return scalar;
  }

  Operand operand_of(VariableId variable) {
    const VirtualRegister reg = allocator_.of_variable(variable);
    return divergence_.variables[variable] ? vector_operand(reg) : scalar_operand(reg);
  }

  // An instruction's head reaches only the first few thousand scalars. So those that tiles use come first, then those
  // of the prologue alone, and then the tables.
  void place_scalars_of_tiles() {
    for (const Instr& instr : std::span(program_.code).subspan(program_.prologue_size)) {
      for (const Value arg : instr.operands()) {
        if (!divergence_.values[arg]) in_memory(arg);
      }
    }
  }

  void place_tables(std::uint32_t first_scalar) {
    table_start_.clear();
    for (const std::vector<Value>& table : program_.tables) {
      table_start_.push_back(first_scalar);
      first_scalar += static_cast<std::uint32_t>(table.size());
    }
  }

  // With the entries that are not constants. A look-up in the prologue needs them before its end.
  void fill_table(std::uint32_t table) {
    if (table_filled_[table]) return;
    table_filled_[table] = true;
    Operand place{Place::scalar, table_start_[table]};
    for (const Value entry : program_.tables[table]) {
      if (program_.code[entry].op != Op::constant) emit({Opcode::copy, Sink::scalar, {in_memory(entry)}, {place}});
      ++place.index;
    }
  }

  void bring_to_accumulator(Value value) {
    if (value == in_accumulator_ && value != kZero) return;
    emit({Opcode::copy, Sink::keep, {in_memory(value)}});
    in_accumulator_ = value;
  }

  // Chooses the inputs of a vector step for which there is a handler, loading the accumulator first if need be.
  void choose_inputs(Step& step, std::span<const Value> operands) {
    std::array<Value, 3> args{};
    const auto place_all = [&](bool even_scalar) {
      std::ranges::copy(operands, args.begin());
      bool taken = false;
      for (std::size_t index = 0; index < operands.size(); ++index) {
        const bool varies = divergence_.values[args[index]];
        const bool takes = !taken && args[index] == in_accumulator_ && (varies || even_scalar);
        step.inputs[index].place = takes ? Place::accumulator : varies ? Place::vector : Place::scalar;
        taken |= takes;
      }
      if (has(step.op, kCommutes) && step.inputs[0].place > step.inputs[1].place) {
        std::swap(args[0], args[1]);
        std::swap(step.inputs[0], step.inputs[1]);
      }
      return has_handler(step.variant());
    };
    if (!place_all(false)) {
      const auto varying = std::ranges::find_if(operands, [this](Value arg) { return divergence_.values[arg]; });
      bring_to_accumulator(varying != operands.end() ? *varying : operands.front());
      place_all(varying == operands.end());
    }
    for (std::size_t index = 0; index < operands.size(); ++index) {
      if (step.inputs[index].place != Place::accumulator) step.inputs[index] = in_memory(args[index]);
    }
  }

  void compute(Value value, Step step, std::span<const Value> operands) {
    if (divergence_.values[value]) {
      choose_inputs(step, operands);
      return emit_vector(value, step);
    }
    for (std::size_t index = 0; index < operands.size(); ++index) step.inputs[index] = in_memory(operands[index]);
    step.sink = Sink::scalar;
    step.outputs[0] = in_memory(value);
    emit(step);
  }

  void emit_vector(Value value, Step step) {
    in_accumulator_ = value;
    if (!stored_[value]) return emit(step);
    if (!has_handler({step.op, step.variant().places, Sink::store})) {
      emit(step);
      step = {.op = Opcode::copy, .inputs = {kAccumulator}};
    }
    step.sink = Sink::store;
    step.outputs[0] = in_memory(value);
    emit(step);
  }

  void copy_variable(Value index) {
    const Instr& instr = program_.code[index];
    const Value value = instr.op == Op::load ? index : instr.args[1];
    const Operand variable = operand_of(instr.variable());
    if (allocator_.of_value(value) == allocator_.of_variable(instr.variable())) {
      in_memory(value);
    } else if (variable.place == Place::scalar) {
      const Operand other = in_memory(value);
      emit({Opcode::copy,
            Sink::scalar,
            {instr.op == Op::load ? variable : other},
            {instr.op == Op::load ? other : variable}});
    } else if (instr.op == Op::load) {
      emit_vector(value, {.op = Opcode::copy, .inputs = {variable}});
    } else {
      Step step{
          .op = Opcode::copy, .sink = allocator_.is_masked(index) ? Sink::merge : Sink::store, .outputs = {variable}};
      choose_inputs(step, std::array{value});
      emit(step);
      in_accumulator_ = value;
    }
  }

  void access_array(Value index) {
    const Instr& instr = program_.code[index];
    const Operand start{Place::vector, operand_of(instr.variable()).index + instr.first_slot()};
    Step step{.op = opcode_of(instr.op),
              .outputs = {Operand{}, start},
              .length = program_.variables[instr.variable()].slots - instr.first_slot()};
    if (instr.op == Op::clear) return emit(step);
    if (instr.op == Op::load) {
      return instr.args[0] == kZero ? emit_vector(index, {.op = Opcode::copy, .inputs = {start}})
                                    : compute(index, step, instr.operands());
    }
    if (instr.args[0] == kZero) {
      step = {.op = Opcode::copy, .sink = Sink::merge, .outputs = {start}};
      choose_inputs(step, std::array{instr.args[1]});
      in_accumulator_ = instr.args[1];
    } else {
      bring_to_accumulator(instr.args[1]);
      step.inputs = {in_memory(instr.args[0]), kAccumulator};
    }
    emit(step);
  }

  void emit_with_operands_in_memory(Value index) {
    const Instr& instr = program_.code[index];
    Step step{.op = opcode_of(instr.op)};
    if (reads_texture(instr.op)) {
      step.sink = divergence_.values[index] ? Sink::store : Sink::scalar;
      step.channel = instr.channel();
      step.sample_options = instr.sample_options();
    } else if (instr.op == Op::access) {
      step = {.op = step.op,
              .sink = Sink::store,
              .outputs = {in_memory(index)},
              .channel = instr.image(),
              .access = instr.access_kind()};
    } else if (instr.op == Op::note) {
      step.channel = instr.note_number();
    }
    for (std::size_t operand = 0; operand < instr.args.size(); ++operand)
      step.inputs[operand] = in_memory(instr.args[operand]);
    for (const Value component : components_[index])
      step.outputs[program_.code[component].component_index()] = in_memory(component);
    emit(step);
    in_accumulator_ = kZero;
  }

  void begin_block(Label label) {
    if (!divergence_.labels[label]) return;
    mask_of_[label] = static_cast<std::uint32_t>(open_.size() - 1);
    out_.masks = std::max(out_.masks, mask_of_[label] + 1);
    open_.push_back({label});
  }

  void exit_block(const Instr& exit) {
    const ExitTest test = exit.test();
    const bool diverges = divergence_.labels[exit.label()];
    Step step{.op = Opcode::exit, .sink = diverges ? Sink::leave : Sink::jump, .mask = mask_of_[exit.label()]};
    if (test.op != Op::copy || exit.args[0] != kTrue || test.inverted) {
      step.op = opcode_of(test.op);
      step.inverted = test.inverted;
      choose_inputs(step, std::span(exit.args).first(info(test.op).arity));
    }
    (diverges ? open_.back().waiting : jumps_to_[exit.label()]).push_back(next_step());
    emit(step);
  }

  void end_block(Label label) {
    in_accumulator_ = kZero;
    if (!divergence_.labels[label]) return resolve(jumps_to_[label]);
    resolve(open_.back().waiting);
    const std::vector<std::size_t> gates = std::move(open_.back().gates);
    for (const std::size_t gate : gates) out_.gates[gate].block_end = next_step();
    open_.pop_back();
    open_.back().waiting.push_back(next_step());
    emit({.op = Opcode::end, .mask = mask_of_[label]});
    if (!gates.empty()) emit({.op = Opcode::unpack, .gate = next_step()});
  }

  [[nodiscard]] const GatePlan* gate_after(Value index) const {
    const std::size_t next = out_.gates.size();
    return next < gates_.size() && gates_[next].after == index ? &gates_[next] : nullptr;
  }

  void emit_gate(const GatePlan& plan) {
    Step step{.op = Opcode::gate, .gate = static_cast<std::uint32_t>(out_.gates.size())};
    Gate& gate =
        out_.gates.emplace_back(Gate{.step = next_step(), .period = plan.period, .most_active = plan.most_active});
    if (plan.period != 0) gate.read.push_back(step.inputs[0] = round_counter_);
    open_.back().gates.push_back(step.gate);
    emit(step);
    in_accumulator_ = kZero;
  }

  void list_operands(const std::vector<VirtualRegister>& registers, std::vector<Operand>& operands) const {
    for (const VirtualRegister reg : registers) {
      if (scalar_of_[reg] != kUnassigned) operands.push_back({Place::scalar, scalar_of_[reg]});
      for (std::uint32_t slot = 0; needs_register_[reg] && slot < allocator_.slots_of(reg); ++slot) {
        operands.push_back({Place::vector, register_of_[reg] + slot});
      }
    }
  }

  void resolve(const std::vector<std::size_t>& steps) {
    for (const std::size_t step : steps) out_.steps[step].target = next_step();
  }

  const IrProgram& program_;
  Divergence divergence_;
  RegisterAllocator allocator_;
  std::vector<GatePlan> gates_;
  std::vector<std::vector<Value>> components_;
  std::vector<bool> stored_, needs_register_, table_filled_;
  std::vector<std::uint32_t> register_of_;

  Bytecode out_;
  std::vector<std::uint32_t> scalar_of_, table_start_, mask_of_, loops_;
  std::vector<std::vector<std::size_t>> jumps_to_;
  std::vector<DivergentBlock> open_;  // the first stands for the whole program
  Operand round_counter_;
  Line line_ = 0;
  Value in_accumulator_ = kZero;  // kZero if nothing of use
};

}  // namespace

Bytecode generate_bytecode(const IrProgram& program) { return Generator(program).run(); }

}  // namespace fragplay::cpu
