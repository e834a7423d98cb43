#include "support/system.h"

#include <cstdlib>
#include <stdexcept>

namespace fragplay::test {

const char* const kCacheVariable = "LOCALAPPDATA";
const char* const kDevice = "NUL";
const bool kHasValidationLayers = false;

void set_variable(const std::string& name, const std::string& value) { _putenv((name + "=" + value).c_str()); }

void make_pipe(const std::string& path) { throw std::runtime_error("Windows has no pipes such as " + path); }

}  // namespace fragplay::test
