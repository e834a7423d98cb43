#include "sources/new_project.h"

#include "sources/new_files.h"
#include "sources/readers.h"
#include "sources/toml_text.h"

namespace fragplay::sources {
namespace {

constexpr std::string_view kSettings = R"(
# Each parameter is a variable in the code, and a slider in the viewer.
[[parameter]]
name = "rings"
value = 6
min = 1
max = 20

[[parameter]]
name = "tint"
type = "color3"
value = [1, 0.6, 0.2]

[[pass]]
code = "image.glsl"
)";

constexpr std::string_view kImage = R"(// Runs for each pixel. Save this file, and the viewer's picture follows.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  // The centre follows a drag of the mouse.
  vec2 centre = iMouse.x > 0.0 ? iMouse.xy : 0.5 * iResolution.xy;
  float radius = distance(fragCoord, centre) / iResolution.y;

  float wave = 0.5 + 0.5 * cos(6.2832 * rings * radius - 2.0 * iTime);
  fragColor = vec4(tint * wave * exp(-2.0 * radius), 1.0);
}
)";

Bytes file_of(std::string_view text) { return {text.begin(), text.end()}; }

}  // namespace

void write_new_project(const Path& folder) {
  NewFiles files;
  files.write(folder,
              {{kProjectFile, file_of(toml_credits({}) + std::string(kSettings))}, {"image.glsl", file_of(kImage)}});
  files.keep();
}

}  // namespace fragplay::sources
