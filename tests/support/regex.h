#pragma once

#include <gmock/gmock.h>

#include <string>

namespace fragplay::test {

// As ContainsRegex on Linux. On Windows, GoogleTest knows little of POSIX's extended syntax.
[[nodiscard]] testing::Matcher<const std::string&> has_match(const std::string& pattern);

}  // namespace fragplay::test
