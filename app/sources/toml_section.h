#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "base/limits.h"
#include "sources/project_words.h"
#include "sources/text_files.h"
#include "sources/toml.h"

namespace fragplay::sources {

// One table of the file. It knows which keys have been asked for, so that a misspelt one is an error.
class Section {
 public:
  Section(const toml::node& node, const std::string& file) : table_(node.as_table()), node_(node), file_(file) {
    if (!table_) fail(node, "a table is needed here");
  }

  [[nodiscard]] static std::string place_of(const toml::node& node, const std::string& file) {
    return fmt::format("{}:{}", file, node.source().begin.line);
  }
  [[nodiscard]] std::string place() const { return place_of(node_, file_); }
  [[noreturn]] void fail(const std::string& cause) const { fail(node_, cause); }
  // At the line of that key, which must be there.
  [[noreturn]] void fail_at(const std::string& key, const std::string& cause) { fail(*find(key), cause); }
  [[nodiscard]] const toml::node& node() const { return node_; }

  const toml::node* find(const std::string& key) {
    known_.insert(key);
    return table_->get(key);
  }

  template <class Value>
  std::optional<Value> get(const std::string& key, const char* description) {
    const toml::node* node = find(key);
    if (!node) return std::nullopt;
    std::optional<Value> value = node->value<Value>();
    if (!value) fail(*node, fmt::format("'{}' must be {}", key, description));
    return value;
  }

  std::string text(const std::string& key) {
    return text_from_toml(get<std::string>(key, "text in quotes").value_or(""));
  }
  std::optional<bool> flag(const std::string& key) { return get<bool>(key, "true or false"); }

  std::optional<double> number(const std::string& key) {
    const auto value = get<double>(key, "a number");
    if (value && !(std::abs(*value) < 1e38)) fail(*find(key), fmt::format("'{}' is out of range", key));
    return value;
  }

  template <class Enum, std::size_t kCount>
  std::optional<Enum> word(const std::string& key, const Words<kCount>& words) {
    if (!find(key)) return std::nullopt;
    const auto* found = std::ranges::find(words, text(key));
    if (found == words.end()) fail(*find(key), fmt::format("'{}' must be one of: {}", key, fmt::join(words, ", ")));
    return static_cast<Enum>(found - words.begin());
  }

  std::optional<Size> size(const std::string& key) {
    if (!find(key)) return std::nullopt;
    const std::optional<Size> size = parse_size(text(key));
    if (!size || std::max(size->width, size->height) > limits::kImageSide) {
      fail(*find(key),
           fmt::format("'{}' must be like \"640x360\", within the limit of {} a side", key, limits::kImageSide));
    }
    return size;
  }

  // A list, or one value in the place of a list.
  std::vector<const toml::node*> items(const std::string& key) {
    const toml::node* node = find(key);
    if (!node || !node->is_array()) return node ? std::vector{node} : std::vector<const toml::node*>();
    std::vector<const toml::node*> result;
    for (const toml::node& item : *node->as_array()) result.push_back(&item);
    return result;
  }

  std::vector<std::string> paths(const std::string& key) {
    std::vector<std::string> result;
    for (const toml::node* item : items(key)) {
      result.push_back(text_from_toml(item->value_or(std::string())));
      if (result.back().empty()) fail(*item, fmt::format("'{}' must be a path in quotes, or a list of them", key));
      result.back() = local_path(result.back(), "");
    }
    return result;
  }

  // The names of all its keys, as the parser has them.
  [[nodiscard]] std::vector<std::string> keys() const {
    std::vector<std::string> names;
    for (const auto& entry : *table_) names.emplace_back(entry.first.str());
    return names;
  }

  Vec4 components(const std::string& key, int count) {
    const auto numbers = items(key);
    Vec4 value{};
    for (int i = 0; i < count && !numbers.empty(); ++i) {
      const bool fits = numbers.size() == 1 || std::ssize(numbers) == count;
      const toml::node& item = *numbers[fits && numbers.size() > 1 ? i : 0];
      std::optional<double> number = fits ? item.value<double>() : std::nullopt;
      if (fits && item.is_boolean()) number = item.value_or(false) ? 1 : 0;
      if (!number || !(std::abs(*number) <= std::numeric_limits<float>::max())) {
        fail(*numbers[0], fmt::format("'{}' must be a number, or a list of {}", key, count));
      }
      value[i] = static_cast<float>(*number);
    }
    return value;
  }

  // Calls `read` with each table under the key.
  template <class Read>
  void each(const std::string& key, const Read& read) {
    for (const toml::node* item : items(key)) {
      Section section(*item, file_);
      try {
        read(section);
      } catch (const Error& error) {
        throw error.in_file(section.place());
      }
      section.finish();
    }
  }

  void finish() const {
    for (const auto& [key, node] : *table_) {
      if (!known_.contains(std::string(key.str())))
        fail(node, fmt::format("'{}' has no meaning here", text_from_toml(key.str())));
    }
  }

 private:
  [[noreturn]] void fail(const toml::node& node, const std::string& cause) const {
    throw Error(place_of(node, file_), cause, "docs/formats.md and docs/shows.md describe the file");
  }

  const toml::table* table_;
  const toml::node& node_;
  const std::string& file_;
  std::set<std::string> known_;
};

}  // namespace fragplay::sources
