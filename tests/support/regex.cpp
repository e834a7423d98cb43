#include "support/regex.h"

#include <regex>

namespace fragplay::test {
namespace {

MATCHER_P(HasMatch, pattern, "") { return std::regex_search(arg, std::regex(pattern, std::regex::extended)); }

}  // namespace

testing::Matcher<const std::string&> has_match(const std::string& pattern) { return HasMatch(pattern); }

}  // namespace fragplay::test
