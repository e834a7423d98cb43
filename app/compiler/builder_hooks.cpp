// For each constant that it needs, glslang's SPIR-V builder looks through all that it has made so far. These hooks put
// a hash table in front of that search. They must not throw: glslang is built without exceptions, and would leak.

#include <glslang/SPIRV/SpvBuilder.h>

#include <bit>

#include "compiler/hook.h"
#include "compiler/tree_editor.h"

namespace fragplay::compiler {
namespace {

struct BuilderLists : spv::Builder {
  // The builder may then make a second copy of a constant for its own use, which SPIR-V allows.
  static void forget_constants(spv::Builder& builder) {
    (builder.*&BuilderLists::groupedConstants).clear();
    (builder.*&BuilderLists::groupedStructConstants).clear();
  }
};

constexpr spv::Id kFloatKey = 0;  // no type has this id

// `key` is the type, then the operands.
template <class Make>
spv::Id find_or_make_constant(spv::Builder& builder, std::u32string key, bool specialised, const Make& make) {
  constexpr std::size_t kLongestSearch = 512;
  TreeEditor* editor = TreeEditor::current();
  if (!editor || specialised) return make();
  const auto [entry, is_new] = editor->constant_ids.try_emplace(std::move(key));
  if (is_new) {
    if (editor->constant_ids.size() % kLongestSearch == 0) BuilderLists::forget_constants(builder);
    entry->second = make();
  }
  return entry->second;
}

}  // namespace

FRAGPLAY_HOOK(HOOK_MAKE_INT, spv::Id, make_int, spv::Builder* builder, spv::Id type, unsigned value, bool specialised) {
  return find_or_make_constant(*builder, {type, value}, specialised,
                               [&] { return real_make_int(builder, type, value, specialised); });
}

FRAGPLAY_HOOK(HOOK_MAKE_FLOAT, spv::Id, make_float, spv::Builder* builder, float value, bool specialised) {
  return find_or_make_constant(*builder, {kFloatKey, std::bit_cast<char32_t>(value)}, specialised,
                               [&] { return real_make_float(builder, value, specialised); });
}

FRAGPLAY_HOOK(HOOK_MAKE_COMPOSITE, spv::Id, make_composite, spv::Builder* builder, spv::Id type,
              const std::vector<spv::Id>& parts, bool specialised) {
  std::u32string key{type};
  key.append(parts.begin(), parts.end());
  return find_or_make_constant(*builder, std::move(key), specialised,
                               [&] { return real_make_composite(builder, type, parts, specialised); });
}

}  // namespace fragplay::compiler
