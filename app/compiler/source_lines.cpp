#include "compiler/source_lines.h"

#include <map>

#include "compiler/rewrite.h"
#include "spirv/rewriter.h"

namespace fragplay::compiler {
namespace {

class LineRenumberer : spirv::Rewriter {
 public:
  LineRenumberer(const Spirv& module, const Listing& listing, const Tokens& tokens, const LineMap& lines)
      : Rewriter(module), listing_(listing), tokens_(tokens), line_map_(lines) {}

  LinedPass rewrite() && {
    for (const spirv::Instruction& in : old_.head()) take_from_head(in);
    std::uint32_t written = 0;  // in this block
    for (const spirv::Instruction& in : old_.code()) {
      if (in.op == spv::OpLine || in.op == spv::OpNoLine) {
        if (in.op == spv::OpLine) go_to(in);
        continue;
      }
      if (in.op == spv::OpFunction) is_in_main_ = in.result() == main_;
      if (in.op == spv::OpLabel) written = 0;
      const std::uint32_t line = line_ == 0 && is_in_main_ ? LinedPass::kNoLine : line_;
      if (line != 0 && line != written && may_follow_a_line(in)) {
        add_code(spv::OpLine, {file_name_, line, 0});
        written = line;
      }
      copy(in);
      last_op_ = in.op;
      if (in.op == spv::OpFunctionEnd) line_ = 0;
    }
    pass_.module = assemble();
    return std::move(pass_);
  }

 private:
  void take_from_head(const spirv::Instruction& in) {
    if (in.op == spv::OpEntryPoint) main_ = in[1];
    if (in.op == spv::OpString) file_name_ = in.result();
    if (in.op == spv::OpLine) return go_to(in);  // The last may be the first function's.
    if (in.op != spv::OpSource && in.op != spv::OpSourceContinued) add_to_head(in.op, in.operands);
  }

  // The passes that come next look for these at the start of a function or a block.
  [[nodiscard]] bool may_follow_a_line(const spirv::Instruction& in) const {
    constexpr std::array kOpeners{spv::OpFunction, spv::OpFunctionParameter, spv::OpFunctionEnd,
                                  spv::OpLabel,    spv::OpVariable,          spv::OpPhi};
    return !std::ranges::contains(kOpeners, in.op) && last_op_ != spv::OpLoopMerge && last_op_ != spv::OpSelectionMerge;
  }

  void go_to(const spirv::Instruction& listed) {
    const std::optional<std::size_t> token = listing_.token_on(static_cast<int>(listed[1]));
    line_ = token && tokens_[*token].line != 0 ? number_of(tokens_[*token].line) : 0;
  }

  std::uint32_t number_of(std::uint32_t mapped) {
    const SourceFile& file = line_map_.file_at(mapped);
    const auto [known_file, is_new_file] = files_.try_emplace(&file, pass_.files.size());
    if (is_new_file) pass_.files.push_back({.name = file.name, .text = with_unix_newlines(file.text)});
    const SourceLine line{known_file->second, line_map_.line_in_file(mapped)};
    if (const auto known = numbers_.find(line); known != numbers_.end()) return known->second;
    if (pass_.lines.size() > UINT16_MAX) return LinedPass::kNoLine;
    pass_.lines.push_back(line);
    return numbers_[line] = static_cast<std::uint32_t>(pass_.lines.size() - 1);
  }

  const Listing& listing_;
  const Tokens& tokens_;
  const LineMap& line_map_;
  LinedPass pass_;
  std::map<const SourceFile*, std::size_t> files_;
  std::map<SourceLine, std::uint32_t> numbers_;
  spirv::Id main_ = 0, file_name_ = 0;
  std::uint32_t line_ = 0;  // or 0 in code of our own
  spv::Op last_op_ = spv::OpNop;
  bool is_in_main_ = false;
};

}  // namespace

LinedPass with_source_lines(const Spirv& module, const Listing& listing, const Tokens& tokens, const LineMap& lines) {
  return LineRenumberer(module, listing, tokens, lines).rewrite();
}

std::string name_in_source(std::string_view name) {
  for (const std::string_view built_in : kReplacedBuiltIns) {
    if (name == replacement_of(built_in)) return std::string(built_in);
  }
  const bool is_ours = name.starts_with(kOwnPrefix) && !name.starts_with(kRenamedPrefix);
  return is_ours ? "" : std::string(original_name(name));
}

}  // namespace fragplay::compiler
