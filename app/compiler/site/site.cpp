#include "compiler/site/site.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/assemble.h"
#include "compiler/rewrite.h"
#include "compiler/site/browser_check.h"
#include "compiler/site/flatten.h"
#include "compiler/site/parameter_text.h"
#include "compiler/site/token_printer.h"
#include "compiler/site/wrap.h"

namespace fragplay::compiler {
namespace {

bool mentions(const Tokens& tokens, std::string_view name) { return std::ranges::contains(tokens, name, &Token::text); }

bool reads_later_channel(const Tokens& tokens) {
  for (int number = kSiteChannels; number < kMaxChannels; ++number) {
    if (mentions(tokens, fmt::format("iChannel{}", number))) return true;
  }
  return false;
}

class SiteWriter {
 public:
  explicit SiteWriter(const Project& project) : project_(project) {}

  SiteCode write() {
    std::vector<bool> is_plain(project_.scene.passes.size());
    for (std::size_t pass = 0; pass < is_plain.size(); ++pass) is_plain[pass] = write_pass(pass);
    // A wrapped pass has Common in it, and so cannot have it once more.
    const bool has_common_tab = !project_.common.empty() && !std::ranges::contains(is_plain, false);
    const std::string constants = constants_text();
    Flattener with_common(project_);
    std::string common;
    for (const std::size_t file : project_.common) common += (common.empty() ? "" : "\n") + with_common.text_of(file);
    if (has_common_tab) site_.common = with_preamble(project_.common.front(), constants + common);

    const std::string before = has_common_tab ? "" : constants + (common.empty() ? "" : common + "\n");
    for (std::size_t pass = 0; pass < is_plain.size(); ++pass) {
      if (!is_plain[pass]) continue;
      const std::size_t file = project_.pass_files[pass];
      site_.passes[pass].code = with_preamble(file, before + Flattener(with_common).text_of(file));
    }
    return std::move(site_);
  }

 private:
  // Returns whether it is plain, and then leaves its code for later.
  bool write_pass(std::size_t index) {
    const Pass& pass = project_.scene.passes[index];
    const SourceFile& file = project_.files[project_.pass_files[index]];
    SitePass& written = site_.passes.emplace_back();
    PassCode code;
    std::deque<SourceFile> added;
    try {
      preprocess(project_, project_.pass_files[index], pass.kind, code);
      const bool is_plain = is_plain_shadertoy(project_, index) && !reads_later_channel(code.tokens);
      std::string declarations;
      if (is_plain) {
        written.channels = {0, 1, 2, 3};
        for (const Parameter& parameter : project_.scene.parameters) {
          if (!mentions(code.tokens, parameter.name)) continue;
          used_parameters_.insert(parameter.name);
          declarations += constant_for(parameter);
        }
      } else {
        written.channels = wrap_for_site(project_, index, code, added);
        written.code = print_tokens(code.tokens, code.lines);
        written.has_storage_images = std::ranges::any_of(code.tokens, [](const Token& token) {
          return is_one_of(token.text, {"imageLoad", "imageStore"}) || token.text.starts_with("imageAtomic");
        });
        code.nonstandard.reset();  // No macro is left.
      }
      written.samples = std::ranges::any_of(
          code.tokens, [](const Token& token) { return token.text.starts_with("texture") && token != "textureSize"; });
      if (!site_.refusal && std::ssize(written.channels) <= kSiteChannels)
        check(pass, written, declarations, code, file);
      return is_plain;
    } catch (const SourceFault& fault) {
      throw code.lines.explain(fault, file);
    } catch (const Error& error) {
      throw error.in_file(file.name);
    }
  }

  void check(const Pass& pass, const SitePass& written, const std::string& declarations, PassCode& code,
             const SourceFile& file) {
    SamplerTypes types{"sampler2D", "sampler2D", "sampler2D", "sampler2D"};
    for (std::size_t number = 0; number < written.channels.size(); ++number) {
      if (written.channels[number]) types[number] = sampler_type(project_.scene, pass, *written.channels[number]);
    }
    std::optional<SourceFault> fault =
        code.nonstandard ? code.nonstandard : browser_refusal(pass.kind, types, declarations, code);
    if (!fault) return;
    fault->remedy = "shadertoy.com takes only GLSL ES 3.00, which converts no types by itself";
    site_.refusal = code.lines.explain(*fault, file);
  }

  [[nodiscard]] std::string constants_text() const {
    std::string text;
    for (const Parameter& parameter : project_.scene.parameters) {
      if (used_parameters_.contains(parameter.name)) text += constant_for(parameter);
    }
    return text;
  }

  // The dialect's own macro, if the code knows of it.
  [[nodiscard]] std::string with_preamble(std::size_t file, const std::string& code) const {
    const std::string_view preamble = project_.language_of(file).preamble;
    const bool is_used = !preamble.empty() && code.contains(preamble.substr(preamble.rfind(' ') + 1));
    return is_used ? fmt::format("{}\n{}", preamble, code) : code;
  }

  const Project& project_;
  SiteCode site_;
  std::set<std::string> used_parameters_;
};

}  // namespace

SiteCode code_for_site(const Project& project) { return SiteWriter(project).write(); }

}  // namespace fragplay::compiler
