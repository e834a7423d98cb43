#pragma once

#include <string>

// What a test must ask of each system in its own way.
namespace fragplay::test {

// The environment variable that names the folder of caches.
extern const char* const kCacheVariable;
// A device that can be opened for reading.
extern const char* const kDevice;
// Wine has none.
extern const bool kHasValidationLayers;

void set_variable(const std::string& name, const std::string& value);
// A named pipe in a folder. Throws where there are none.
void make_pipe(const std::string& path);

}  // namespace fragplay::test
