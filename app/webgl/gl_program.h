#pragma once

#include <GLES3/gl3.h>

#include <string_view>
#include <vector>

#include "playback/renderer.h"
#include "spirv/facts.h"

namespace fragplay::webgl {

class GlProgram final : public Program {
 public:
  // What its draws have been seen to take.
  struct Timing {
    Size area;
    double seconds = 0;
    int samples = 0;
  };

  // Only sets the compiler going: a browser works on that in the background, until the first use().
  GlProgram(std::string_view glsl, const spirv::Facts& facts);
  ~GlProgram() override;

  // Makes it the current program, in which channel n is texture unit n. Throws Error if it has not compiled.
  void use(const Uniforms& uniforms);
  [[nodiscard]] const spirv::Facts& facts() const { return facts_; }
  [[nodiscard]] Timing& timing() { return timing_; }

  // These draw with the current program: over the whole viewport, and beside it.
  static void cover_viewport();
  static void miss_viewport();

 private:
  struct Uniform {
    GLint location = 0;
    GLenum type = 0;
    GLint count = 0;
    std::size_t offset = 0;

    void set_from(const Uniforms& uniforms) const;
  };

  void check_linked() const;
  void find_uniforms();

  spirv::Facts facts_;
  GLuint program_, fragment_;
  std::optional<std::vector<Uniform>> uniforms_;  // from the first use() on
  Timing timing_;
};

}  // namespace fragplay::webgl
