// Control flow and calls. A branch to a block that is "open" (the merge or continue target of a construct being
// translated) is an exit; any other branch is followed, and its target translated in place.
#include "cpu/translate/translate.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>
#include <utility>

#include "cpu/ir/limits.h"
#include "cpu/passes/passes.h"
#include "cpu/translate/flow_analysis.h"
#include "cpu/translate/instructions.h"

namespace fragplay::cpu {
namespace {

class Translator {
 public:
  Translator(const Spirv& words, Evaluate evaluate) : module_(words), ir_(evaluate), objects_(module_, ir_) {}

  IrProgram run() && {
    discarded_ = ir_.begin();
    std::optional<VariableId> colour;
    for (const CheckedInstruction& global : module_.globals()) {
      if (global.opcode() != spv::OpVariable) {
        translate_instruction(global);
      } else if (const auto output = declare_global(objects_, global)) {
        colour = output;
      }
    }
    call(module_.entry_point(), {});
    const Scalars rgba = colour ? objects_.load_all(*colour, 4) : Scalars(4, kZero);
    ir_.append({Op::output, {rgba[0], rgba[1], rgba[2], rgba[3]}});
    ir_.end(discarded_);
    IrProgram program = std::move(ir_).finish();
    program.keeps_rounding = module_.has_precise_arithmetic();
    return program;
  }

 private:
  struct OpenBlock {
    Label label;
    std::size_t loop_depth;
    bool reached = false;
  };

  // One inlined call.
  struct Frame {
    const Function& function;
    const FlowFacts& facts;
    Label returned;
    VariableId result;
    std::unordered_map<Id, OpenBlock> open;
    std::unordered_map<Id, VariableId> phis;
    std::unordered_set<Id> on_path;  // the blocks that have led to the one being translated
  };

  using Next = std::optional<Id>;  // where a path goes on, unless it has left by an exit

  Scalars call(Id id, std::span<const Id> arguments) {
    const Function& function = module_.function(id);
    if (std::ranges::contains(running_, id)) refuse_malformed("a function calls itself");
    if (arguments.size() != function.parameters.size()) refuse_malformed("a call has the wrong number of arguments");
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      objects_.define_everywhere(function.parameters[index][1], objects_.get(arguments[index]));
    }
    const FlowFacts& facts = facts_.try_emplace(id, module_, function).first->second;
    for (const Id crossing : facts.crossing_ids) objects_.expect_crossing(crossing);
    check_inlined_size(work_ += facts.crossing_ids.size());

    const std::uint32_t slots = objects_.slots_of(function.return_type);
    Frame frame{function, facts, ir_.begin(), objects_.new_variable(slots)};
    const Objects::BlockVisit caller = objects_.current_block();
    const Line calling_line = ir_.line();
    running_.push_back(id);
    translate_arm(frame, function.blocks.front().label, std::nullopt);
    running_.pop_back();
    objects_.resume_block(caller);
    ir_.set_line(calling_line);
    ir_.end(frame.returned);
    for (const CheckedInstruction& parameter : function.parameters) objects_.forget(parameter[1]);
    return objects_.load_all(frame.result, slots);
  }

  void translate_instruction(const CheckedInstruction& instruction) {
    check_inlined_size(++work_);
    if (instruction.opcode() == spv::OpFunctionCall) {
      objects_.define_result(instruction, call(instruction[2], instruction.from(3)));
    } else if (instruction.opcode() == spv::OpDemoteToHelperInvocation) {
      discard();
    } else if (instruction.opcode() == spv::OpLine) {
      ir_.set_line(static_cast<Line>(instruction[1]));
    } else if (instruction.opcode() == spv::OpExtInst && module_.is_note_set(instruction[2])) {
      translate_note(instruction);
    } else if (!translate_memory(objects_, instruction) && !translate_composite(objects_, instruction) &&
               !translate_glsl(objects_, instruction) && !translate_image(objects_, instruction) &&
               !translate_storage(objects_, instruction) && !translate_arithmetic(objects_, instruction)) {
      refuse_unsupported(instruction.name());
    }
  }

  void translate_note(const CheckedInstruction& note) {
    Instr::Arguments values{};
    std::size_t count = 0;
    for (const Id operand : note.from(4)) {
      for (const Value scalar : objects_.scalars(operand)) {
        if (count > 0 && count % values.size() == 0) ir_.append(Instr::note(note[3], values));
        values[count++ % values.size()] = scalar;
      }
    }
    ir_.append(Instr::note(note[3], values));
  }

  void follow(Frame& frame, Next next) {
    check_control_depth(++depth_);
    std::vector<Id> followed;
    while (next) {
      if (frame.open.contains(*next)) {
        exit_to(frame, *next);
        break;
      }
      const BasicBlock& block = frame.function.block(*next);
      if (!frame.on_path.insert(*next).second) refuse_malformed("branches go round with no loop header");
      followed.push_back(*next);
      next = frame.facts.loop_tails.contains(*next) ? translate_loop(frame, block) : translate_block(frame, block);
    }
    for (const Id block : followed) frame.on_path.erase(block);
    --depth_;
  }

  // Returns false if a construct further out has opened it, and so will translate it.
  bool open(Frame& frame, Id block) {
    if (frame.open.contains(block)) return false;
    frame.open[block] = {ir_.begin(), ir_.loop_depth()};
    return true;
  }

  void exit_to(Frame& frame, Id block, Value condition = kTrue) {
    frame.open[block].reached = true;
    ir_.exit(frame.open[block].label, condition);
  }

  // Returns whether any branch leads to the block. One that none does may use ids that are not defined yet.
  bool close(Frame& frame, Id block) {
    const OpenBlock closed = frame.open.extract(block).mapped();
    ir_.end(closed.label);
    return closed.reached;
  }

  // Opens the blocks so that they close in the order given. Returns those that were not open yet.
  std::vector<Id> open_all(Frame& frame, const std::vector<Id>& blocks) {
    std::vector<Id> opened;
    for (const Id block : std::views::reverse(blocks)) {
      if (open(frame, block)) opened.push_back(block);
    }
    std::ranges::reverse(opened);
    return opened;
  }

  // An arm ends with an exit of its own, unless its pixels were discarded and run on.
  void translate_arm(Frame& frame, Next first, Next merge) {
    follow(frame, first);
    if (std::exchange(runs_on_, false)) follow(frame, merge);
  }

  void translate_arms(Frame& frame, const std::vector<Id>& arms, Id merge) {
    for (const Id arm : arms) {
      if (close(frame, arm)) translate_arm(frame, arm, merge);
    }
  }

  Next translate_loop(Frame& frame, const BasicBlock& header) {
    const Id merge = (*header.merge)[0];
    const Id continue_target = (*header.merge)[1];
    const bool owns_merge = open(frame, merge);
    const std::vector<Id> tails = open_all(frame, frame.facts.loop_tails.at(header.label));
    ir_.loop();
    if (!open(frame, header.label)) refuse_malformed("a loop is its own merge block");
    const bool owns_continue = open(frame, continue_target);
    follow(frame, translate_block(frame, header));
    if (owns_continue && close(frame, continue_target)) follow(frame, continue_target);
    close(frame, header.label);
    ir_.repeat();
    translate_arms(frame, tails, merge);
    return owns_merge && close(frame, merge) ? Next(merge) : std::nullopt;
  }

  Next translate_block(Frame& frame, const BasicBlock& block) {
    check_inlined_size(++work_);
    objects_.enter_block();
    for (const CheckedInstruction& phi : block.phis) {
      objects_.define_result(phi, objects_.load_all(variable_of(frame, phi), objects_.slots_of(phi[0])));
    }
    for (const CheckedInstruction& instruction : block.body) translate_instruction(instruction);
    feed_phis(frame, block);

    if (!block.merge || block.merge->opcode() != spv::OpSelectionMerge) return terminate(frame, block, std::nullopt);
    const Id merge = (*block.merge)[0];
    const bool owns_merge = open(frame, merge);
    translate_arm(frame, terminate(frame, block, merge), merge);
    return owns_merge && close(frame, merge) ? Next(merge) : std::nullopt;
  }

  VariableId variable_of(Frame& frame, const CheckedInstruction& phi) {
    if (!frame.phis.contains(phi[1])) frame.phis[phi[1]] = objects_.new_variable(objects_.slots_of(phi[0]));
    return frame.phis[phi[1]];
  }

  // For all successors at once: a phi's variable is read only by the block that is really reached.
  void feed_phis(Frame& frame, const BasicBlock& block) {
    for (const Id successor : block.successors) {
      for (const CheckedInstruction& phi : frame.function.block(successor).phis) {
        check_inlined_size(work_ += 1 + phi.size() / 64);
        for (std::size_t operand = 2; operand + 1 < phi.size(); operand += 2) {
          if (phi[operand + 1] == block.label)
            objects_.store_all(variable_of(frame, phi), objects_.scalars(phi[operand]));
        }
      }
    }
  }

  Next terminate(Frame& frame, const BasicBlock& block, Next merge) {
    const CheckedInstruction& terminator = *block.terminator;
    switch (terminator.opcode()) {
      case spv::OpBranch: return terminator[0];
      case spv::OpBranchConditional:
        return branch(frame, objects_.scalar(terminator[0]), terminator[1], terminator[2], merge);
      case spv::OpSwitch:
        if (!merge) refuse_malformed("a switch has no merge block");
        translate_switch(frame, block, *merge);
        return std::nullopt;
      case spv::OpKill:
      case spv::OpTerminateInvocation:
        discard();
        runs_on_ = ir_.loop_depth() == 0;
        return std::nullopt;
      case spv::OpReturnValue: objects_.store_all(frame.result, objects_.scalars(terminator[0])); [[fallthrough]];
      default: ir_.exit(frame.returned); return std::nullopt;
    }
  }

  Next branch(Frame& frame, Value condition, Id taken, Id other, Next merge) {
    if (!frame.open.contains(taken) && frame.open.contains(other)) {
      std::swap(taken, other);
      condition = ir_.op(Op::bit_not, condition);
    }
    // An exit from a loop gets a branch of its own, so that the copies it needs run only when a pixel takes it.
    if (frame.open.contains(taken) && frame.open[taken].loop_depth == ir_.loop_depth()) {
      exit_to(frame, taken, condition);
      return other;
    }
    const Label skipped = ir_.begin();
    ir_.exit(skipped, ir_.op(Op::bit_not, condition));
    translate_arm(frame, taken, merge);
    ir_.end(skipped);
    return other;
  }

  void translate_switch(Frame& frame, const BasicBlock& block, Id merge) {
    const CheckedInstruction& terminator = *block.terminator;
    const Word selector(ir_, objects_.scalar(terminator[0]));
    std::vector<Id> cases = block.successors;
    std::ranges::sort(cases, {}, [&](Id label) { return frame.function.index_of(label); });
    const std::vector<Id> arms = open_all(frame, cases);
    for (std::size_t operand = 2; operand + 1 < terminator.size(); operand += 2) {
      exit_to(frame, terminator[operand + 1], selector.equals(terminator[operand]).value());
    }
    follow(frame, terminator[1]);
    translate_arms(frame, arms, merge);
  }

  // A discarded pixel runs on if its neighbours need it for derivatives; but not in a loop, which it might never leave.
  void discard() {
    const Word none_left(ir_, ir_.append({Op::discard}));
    Word needed(ir_, module_.takes_derivatives() ? kTrue : kZero);
    for (std::uint32_t channel = 0; channel < kMaxChannels && module_.samples_with_implicit_level(); ++channel) {
      needed = needed | Word(ir_, ir_.pure(Instr::mipmapped(channel)));
    }
    ir_.exit(discarded_, ir_.loop_depth() > 0 ? kTrue : (none_left | ~needed).value());
  }

  Module module_;
  Builder ir_;
  Objects objects_;
  std::unordered_map<Id, FlowFacts> facts_;
  std::vector<Id> running_;
  Label discarded_ = 0;
  std::size_t work_ = 0;
  int depth_ = 0;
  bool runs_on_ = false;
};

}  // namespace

IrProgram translate(const Spirv& module, Evaluate evaluate) { return clean_up(Translator(module, evaluate).run()); }

}  // namespace fragplay::cpu
