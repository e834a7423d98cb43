#include "webgl/gl_program.h"

#include <cstdlib>

#include "base/error.h"
#include "webgl/context.h"
#include "webgl/shader_table.h"

namespace fragplay::webgl {
namespace {

// Vertices 0 to 2 make a triangle around the viewport. The next three lie to the right of it.
constexpr std::string_view kVertexShader = R"(#version 300 es
void main() {
  int corner = gl_VertexID % 3;
  gl_Position = vec4(ivec2(corner & 1, corner >> 1) * 4 - 1 + ivec2(gl_VertexID / 3 * 4, 0), 0, 1);
})";

GLuint attach_shader(GLuint program, GLenum stage, std::string_view glsl) {
  const GLuint shader = glCreateShader(stage);
  const char* const text = glsl.data();
  const auto length = static_cast<GLint>(glsl.size());
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  glAttachShader(program, shader);
  return shader;
}

// The number after the last `prefix` in a uniform's name.
std::optional<int> number_after(std::string_view prefix, const char* name) {
  const std::size_t start = std::string_view(name).rfind(prefix);
  return start == std::string_view::npos ? std::nullopt : std::optional(std::atoi(name + start + prefix.size()));
}

}  // namespace

GlProgram::GlProgram(std::string_view glsl, const spirv::Facts& facts)
    : facts_(facts), program_(glCreateProgram()), fragment_(attach_shader(program_, GL_FRAGMENT_SHADER, glsl)) {
  glDeleteShader(attach_shader(program_, GL_VERTEX_SHADER, kVertexShader));
  glLinkProgram(program_);
}

GlProgram::~GlProgram() {
  glDeleteShader(fragment_);
  glDeleteProgram(program_);
}

void GlProgram::cover_viewport() { glDrawArrays(GL_TRIANGLES, 0, 3); }
void GlProgram::miss_viewport() { glDrawArrays(GL_TRIANGLES, 3, 3); }

void GlProgram::check_linked() const {
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  cancel_if_context_is_lost();
  if (linked) return;
  std::array<char, 400> log{};
  glGetShaderInfoLog(fragment_, log.size(), nullptr, log.data());
  if (log[0] == '\0') glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
  throw Error("", "this browser cannot compile one of the shaders", log.data());
}

void GlProgram::find_uniforms() {
  GLint count = 0;
  glGetProgramiv(program_, GL_ACTIVE_UNIFORMS, &count);
  uniforms_.emplace();
  for (GLint index = 0; index < count; ++index) {
    std::array<char, 64> name{};
    Uniform uniform;
    glGetActiveUniform(program_, index, name.size(), nullptr, &uniform.count, &uniform.type, name.data());
    uniform.location = glGetUniformLocation(program_, name.data());
    if (const std::optional<int> channel = number_after(kChannelPrefix, name.data())) {
      glUniform1i(uniform.location, *channel);
    } else if (const std::optional<int> offset = number_after(kOffsetPrefix, name.data())) {
      uniform.offset = *offset;
      uniforms_->push_back(uniform);
    }
  }
}

void GlProgram::Uniform::set_from(const Uniforms& uniforms) const {
  const void* const words = reinterpret_cast<const char*>(&uniforms) + offset;
  const auto* const floats = static_cast<const GLfloat*>(words);
  const auto* const integers = static_cast<const GLint*>(words);
  switch (type) {
    case GL_FLOAT: return glUniform1fv(location, count, floats);
    case GL_FLOAT_VEC2: return glUniform2fv(location, count, floats);
    case GL_FLOAT_VEC3: return glUniform3fv(location, count, floats);
    case GL_FLOAT_VEC4: return glUniform4fv(location, count, floats);
    case GL_INT: return glUniform1iv(location, count, integers);
    default: return glUniform1uiv(location, count, static_cast<const GLuint*>(words));  // Packing refuses all others.
  }
}

void GlProgram::use(const Uniforms& uniforms) {
  if (!uniforms_) check_linked();
  glUseProgram(program_);
  if (!uniforms_) find_uniforms();
  for (const Uniform& uniform : *uniforms_) uniform.set_from(uniforms);
}

}  // namespace fragplay::webgl
