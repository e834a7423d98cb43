// What takes a shader of any dialect further: the way back to Shadertoy, and the debugger.

#include "compiler/site/site.h"
#include "debug/trace.h"
#include "sources/readers.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  try {
    const Project project = sources::read_glsl(sources::decode_text({data, size}, "input"), "input", {}, {});
    const compiler::LinedPass pass = compiler::compile_with_lines(project, 0);
    std::stop_source stop;  // A long loop would only slow the search.
    const auto stop_soon = [&stop, values = 0](std::uint32_t, const std::string&) mutable {
      if (++values > 1000) stop.request_stop();
    };
    (void)compiler::code_for_site(project);
    const debug::CapturedDraw draw{
        .textures = {{{.layout = {.format = TexelFormat::r32ui, .size = {1, 3}}}, Bytes(12)}}, .storage = 0};
    (void)debug::trace_pixel(pass, draw, {1, 0}, {.stop = stop.get_token()}, stop_soon);
  } catch (const Error&) {
    return 0;
  } catch (const Cancelled&) {
    return 0;
  }
  return 0;
}
