#include "page/translate.h"

#include <fmt/format.h>

#include <spirv_cross/spirv_glsl.hpp>

#include "base/error.h"
#include "page/webgl_limits.h"
#include "spirv/passes/separate_loop_bodies.h"
#include "spirv/passes/spill_loads.h"
#include "webgl/shader_table.h"

namespace fragplay::page {
namespace {

using spirv_cross::CompilerGLSL;
using spirv_cross::SPIRType;

bool is_in_uniforms(const SPIRType& type) {
  if (type.basetype != SPIRType::Float)
    return type.basetype != SPIRType::Struct && type.vecsize == 1 && type.array.empty();
  return type.array.empty() || (type.array.size() == 1 && type.vecsize == 4);
}

// This version of GLSL cannot place a uniform or a sampler, so their names tell the renderer.
void name_resources(CompilerGLSL& compiler) {
  const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
  for (const spirv_cross::Resource& block : resources.uniform_buffers) {
    const SPIRType& type = compiler.get_type(block.base_type_id);
    compiler.set_name(block.id, fmt::format("uniforms{}", std::uint32_t{block.id}));
    for (std::uint32_t member = 0; member < type.member_types.size(); ++member) {
      if (!is_in_uniforms(compiler.get_type(type.member_types[member]))) {
        refuse_for_webgl("a uniform of another type than the module interface gives");
      }
      const std::uint32_t offset = compiler.type_struct_member_offset(type, member);
      compiler.set_member_name(type.self, member, fmt::format("{}{}", webgl::kOffsetPrefix, offset));
    }
  }
  for (const spirv_cross::Resource& sampler : resources.sampled_images) {
    const std::uint32_t channel = compiler.get_decoration(sampler.id, spv::DecorationBinding) - kFirstChannelBinding;
    compiler.set_name(sampler.id, fmt::format("s{}_{}{}", std::uint32_t{sampler.id}, webgl::kChannelPrefix, channel));
  }
}

}  // namespace

std::string translate(const Spirv& module) try {
  check_fits_webgl(module);
  CompilerGLSL compiler(spirv::separate_loop_bodies(spirv::spill_loads(module)));
  CompilerGLSL::Options options;
  options.version = 300;
  options.es = true;
  options.emit_uniform_buffer_as_plain_uniforms = true;
  options.fragment.default_float_precision = CompilerGLSL::Options::Highp;
  compiler.set_common_options(options);
  name_resources(compiler);
  return compiler.compile();
} catch (const spirv_cross::CompilerError& error) {
  const std::string_view cause = error.what();  // What follows its first sentence is about SPIRV-Cross's own options.
  throw Error("", fmt::format("cannot be written for WebGL 2: {}", cause.substr(0, cause.find(". "))),
              std::string(kRemedy));
}

}  // namespace fragplay::page
