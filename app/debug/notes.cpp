#include "debug/notes.h"

#include <unordered_set>

#include "compiler/compiler.h"
#include "debug/value_text.h"
#include "spirv/notes.h"
#include "spirv/rewriter.h"

namespace fragplay::debug {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::Words;

constexpr double kMostShownScalars = 64;

class NoteWriter : spirv::Rewriter {
 public:
  explicit NoteWriter(const Spirv& module) : Rewriter(module), set_(new_id()) {}

  NotedModule rewrite() && {
    copy_head();
    Words import = literal_string(spirv::kNoteSet);
    import.insert(import.begin(), set_);
    add_to_head(spv::OpExtInstImport, import);
    // glslang copies each argument into a variable of its own.
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpFunctionCall) temporaries_.insert(in.call_arguments().begin(), in.call_arguments().end());
    }
    for (; place_ < old_.code().size(); ++place_) {
      const Instruction& in = old_.code()[place_];
      note_before(in);
      copy(in);
      note_after(in);
    }
    return {assemble(), std::move(notes_)};
  }

 private:
  // What an assignment shows.
  struct Destination {
    std::vector<std::string> name;
    Words chain;    // the variable, and the indices that lead to it
    Words indices;  // those that are not constants
    Id type = 0;
    bool is_component = false;  // the store was to one component of it
  };

  void note_before(const Instruction& in) {
    if (in.op == spv::OpFunctionCall) add_note({.kind = Note::Kind::call});
    if (in.op == spv::OpLoopMerge) add_note({});  // so that even an empty loop counts towards the limit on notes
    if (in.op == spv::OpReturnValue) {
      add_note({});
      show({"return"}, old_.type_of(in.argument(0)), {in.argument(0)});
    }
    // Nothing may come between a merge instruction and its branch.
    const bool merges = in.op == spv::OpSelectionMerge || in.op == spv::OpLoopMerge;
    const Instruction& branch = merges ? old_.code()[place_ + 1] : in;
    if (branch.op != spv::OpBranchConditional || &branch == last_branch_) return;
    last_branch_ = &branch;
    show({"condition"}, old_.type_of(branch.argument(0)), {branch.argument(0)});
  }

  void note_after(const Instruction& in) {
    if (in.op == spv::OpFunction) {
      line_ = 0;
      parameters_.clear();
    } else if (in.op == spv::OpFunctionParameter) {
      parameters_.push_back(in.result());
    } else if (in.op == spv::OpLine) {
      line_ = in[1];
      for (const Id parameter : std::exchange(parameters_, {})) show_parameter(parameter);
    } else if (in.op == spv::OpStore) {
      std::erase(parameters_, in.pointer());  // An `out` parameter is zeroed first, and brings nothing to show.
      add_note({});
      show_assignment(in.pointer());
    } else if (in.is_access_chain()) {
      const Words indices(in.indices().begin(), in.indices().end());
      const auto is_constant = [this](Id index) { return old_.number(index).has_value(); };
      if (!std::ranges::all_of(indices, is_constant)) add_note({.scalars = indices.size()}, indices);
    } else if (in.op != spv::OpPhi && is_floating(in.result_type())) {
      add_note({.scalars = scalars_in(in.result_type())}, {in.result()});
      if (in.is_glsl(GLSLstd450Modf)) show_assignment(in.inputs().back());
    } else if (in.op != spv::OpPhi && is_aggregate(in.result_type())) {
      add_note({});
    }
  }

  [[nodiscard]] bool is_floating(Id type) const {
    const spv::Op op = old_.definition(type).op;
    return op == spv::OpTypeFloat || op == spv::OpTypeMatrix ||
           (op == spv::OpTypeVector && is_floating(old_.part_type(type)));
  }
  [[nodiscard]] bool is_aggregate(Id type) const {
    return old_.definition(type).op == spv::OpTypeStruct || old_.definition(type).op == spv::OpTypeArray;
  }
  [[nodiscard]] bool can_show(Id type) const {
    const spv::Op op = old_.definition(type).op;
    const bool is_data =
        op == spv::OpTypeBool || op == spv::OpTypeInt || op == spv::OpTypeFloat || old_.part_count(type) > 0;
    return line_ > compiler::LinedPass::kNoLine && is_data && old_.scalar_count(type) <= kMostShownScalars;
  }
  [[nodiscard]] std::size_t scalars_in(Id type) const { return static_cast<std::size_t>(old_.scalar_count(type)); }

  void show_parameter(Id parameter) {
    const std::string name = compiler::name_in_source(old_.name(parameter));
    const Id pointee = old_.pointee_of(parameter);
    const Id type = pointee != 0 ? pointee : old_.type_of(parameter);
    if (name.empty() || !can_show(type)) return;
    show({name}, type, {pointee != 0 ? compute(spv::OpLoad, type, {parameter}) : parameter});
  }

  void show_assignment(Id assigned) {
    Destination to = destination_of(assigned);
    if (to.name.empty() || !can_show(to.type) || (to.is_component && assignment_goes_on(to))) return;
    Id pointer = to.chain.front();
    if (to.chain.size() > 1) {
      const auto storage = static_cast<spv::StorageClass>(old_.definition(old_.type_of(pointer)).argument(0));
      pointer = new_id();
      to.chain.insert(to.chain.begin(), {pointer_to(storage, to.type), pointer});
      add_code(spv::OpAccessChain, to.chain);
    }
    to.indices.push_back(compute(spv::OpLoad, to.type, {pointer}));
    show(std::move(to.name), to.type, to.indices);
  }

  // `p.xy = q` is a store for each component, with nothing else between them.
  [[nodiscard]] bool assignment_goes_on(const Destination& to) const {
    for (const Instruction& next : old_.code().subspan(place_ + 1)) {
      if (next.op == spv::OpStore) return destination_of(next.pointer()).chain == to.chain;
      if (!next.is_access_chain() && next.op != spv::OpCompositeExtract) break;
    }
    return false;
  }

  // Its name is empty unless it is a variable of the user's.
  [[nodiscard]] Destination destination_of(Id pointer) const {
    const Instruction& chain = old_.definition(pointer);
    const Id variable = chain.is_access_chain() ? chain.pointer() : pointer;
    const std::string name = compiler::name_in_source(old_.name(variable));
    // glslang copies a value into a variable called "indexable" before it indexes that at run time.
    if (name.empty() || name == "indexable" || temporaries_.contains(variable)) return {};
    Destination to{.name = {name}, .chain = {variable}, .type = old_.pointee_of(variable)};
    for (const Id index : chain.is_access_chain() ? chain.indices() : spirv::WordSpan()) {
      const spv::Op whole = old_.definition(to.type).op;
      const std::optional<std::uint32_t> known = old_.number(index);
      to.is_component = whole == spv::OpTypeVector;
      if (to.is_component) break;
      if (whole == spv::OpTypeStruct) {
        to.name.back() += "." + member_name(old_, to.type, known.value_or(0));
      } else if (known) {
        to.name.back() += "[" + std::to_string(*known) + "]";
      } else {
        to.name.back() += "[";
        to.name.emplace_back("]");
        to.indices.push_back(index);
      }
      to.chain.push_back(index);
      to.type = old_.part_type(to.type, known.value_or(0));
    }
    return to;
  }

  void show(std::vector<std::string> name, Id type, const Words& operands) {
    if (!can_show(type)) return;
    const std::size_t scalars = name.size() - 1 + scalars_in(type);
    add_note({.kind = Note::Kind::shown, .scalars = scalars, .name = std::move(name), .type = type}, operands);
  }

  void add_note(Note note, const Words& operands = {}) {
    Words words{type(spv::OpTypeVoid, {}), new_id(), set_, static_cast<std::uint32_t>(notes_.size())};
    words.insert(words.end(), operands.begin(), operands.end());
    add_code(spv::OpExtInst, words);
    note.line = line_;
    note.place = place_;
    notes_.push_back(std::move(note));
  }

  Id set_;
  std::unordered_set<Id> temporaries_;
  std::vector<Note> notes_;
  std::size_t place_ = 0;
  std::uint32_t line_ = 0;
  Words parameters_;  // that have not been shown yet
  const Instruction* last_branch_ = nullptr;
};

}  // namespace

NotedModule add_notes(const Spirv& module) { return NoteWriter(module).rewrite(); }

}  // namespace fragplay::debug
