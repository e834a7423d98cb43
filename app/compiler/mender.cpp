#include "compiler/mender.h"

#include "compiler/glslang_log.h"
#include "compiler/rewrite.h"

namespace fragplay::compiler {

bool Mender::mend(std::string_view log, const Listing& listing) {
  const auto errors = [&](std::string_view words) {
    Places places;
    for (const int line : lines_with_error(log, words)) {
      if (const std::optional<std::size_t> token = listing.token_on(line)) places.push_back(*token);
    }
    return places;
  };
  return rename_functions(errors("overloaded functions must have the same")) ||
         restore_calls(errors("no matching overloaded function")) ||
         drop_const(errors("global const initializers must be constant"));
}

bool Mender::rename_functions(const Places& errors) {
  if (errors.empty()) return false;
  const Places declarations = file_scope_declarations(tokens_);
  std::unordered_map<std::string_view, std::string_view> new_names;
  for (const std::size_t error : errors) {
    const auto after = std::ranges::upper_bound(declarations, error);
    if (after == declarations.begin()) continue;
    const std::string_view name = tokens_[*std::prev(after)].text;
    if (name.starts_with(kOwnPrefix) || name.starts_with("main") || new_names.contains(name)) continue;
    new_names[name] = spellings_.keep(std::string(kRenamedPrefix).append(name));
    built_in_names_[new_names[name]] = name;
  }
  for (Token& token : tokens_) {
    if (const auto found = new_names.find(token.text); found != new_names.end()) token.text = found->second;
  }
  return !new_names.empty();
}

// glslang reports a call at its closing bracket. One that holds a failed call may fail only for that.
bool Mender::restore_calls(const Places& errors) {
  if (built_in_names_.empty()) return false;
  bool mended = false;
  std::size_t last_error = 0;
  for (const std::size_t close : errors) {
    std::size_t at = close;
    for (int depth = nesting_change(tokens_[at]); depth < 0 && at > last_error;) depth += nesting_change(tokens_[--at]);
    const auto found = at > last_error ? built_in_names_.find(tokens_[at - 1].text) : built_in_names_.end();
    if (found != built_in_names_.end()) {
      tokens_[at - 1].text = found->second;
      mended = true;
    }
    last_error = close;
  }
  return mended;
}

bool Mender::drop_const(const Places& errors) {
  bool mended = false;
  for (std::size_t at : errors) {
    while (at > 0 && tokens_[at] != "const" && !tokens_[at].text.empty()) --at;
    if (tokens_[at] != "const") continue;
    tokens_[at].text = {};
    mended = true;
  }
  return mended;
}

}  // namespace fragplay::compiler
