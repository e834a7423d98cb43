#include "support/system.h"

#include <sys/stat.h>

#include <cstdlib>
#include <stdexcept>

namespace fragplay::test {

const char* const kCacheVariable = "XDG_CACHE_HOME";
const char* const kDevice = "/dev/zero";
const bool kHasValidationLayers = true;

void set_variable(const std::string& name, const std::string& value) { setenv(name.c_str(), value.c_str(), 1); }

void make_pipe(const std::string& path) {
  if (mkfifo(path.c_str(), 0600) != 0) throw std::runtime_error("cannot make " + path);
}

}  // namespace fragplay::test
