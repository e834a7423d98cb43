#include <array>

#include "compiler/front_ends.h"

namespace fragplay::compiler {
namespace {

// A row declares each of its names with each of its signatures. In a signature, @ is the name, and these stand for
// every size: F, I, U and B for a scalar or vector of float, int, uint and bool, and # for 2, 3 or 4.
struct BuiltInFamily {
  std::string_view names, signatures;
};

constexpr std::array kBuiltInFamilies = std::to_array<BuiltInFamily>({
    {"radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt inversesqrt "
     "abs sign floor trunc round roundEven ceil fract normalize dFdx dFdy fwidth",
     "F @(F);"},
    {"atan pow mod min max step reflect", "F @(F, F);"},
    {"clamp mix smoothstep faceforward", "F @(F, F, F);"},
    {"abs sign", "I @(I);"},
    {"mod min max", "vec# @(vec#, float);"},
    {"min max", "I @(I, I); U @(U, U); ivec# @(ivec#, int); uvec# @(uvec#, uint);"},
    {"clamp",
     "I @(I, I, I); U @(U, U, U); vec# @(vec#, float, float); ivec# @(ivec#, int, int); uvec# @(uvec#, uint, uint);"},
    {"mix", "vec# @(vec#, vec#, float); F @(F, F, B); I @(I, I, B); U @(U, U, B); B @(B, B, B);"},
    {"step", "vec# @(float, vec#);"},
    {"smoothstep", "vec# @(float, float, vec#);"},
    {"modf", "F @(F, out F);"},
    {"isnan isinf", "B @(F);"},
    {"floatBitsToInt", "I @(F);"},
    {"floatBitsToUint", "U @(F);"},
    {"intBitsToFloat", "F @(I);"},
    {"uintBitsToFloat", "F @(U);"},
    {"packSnorm2x16 packUnorm2x16 packHalf2x16", "uint @(vec2);"},
    {"unpackSnorm2x16 unpackUnorm2x16 unpackHalf2x16", "vec2 @(uint);"},
    {"length", "float @(F);"},
    {"distance dot", "float @(F, F);"},
    {"cross", "vec3 @(vec3, vec3);"},
    {"refract", "F @(F, F, float);"},
    {"matrixCompMult", "mat#x2 @(mat#x2, mat#x2); mat#x3 @(mat#x3, mat#x3); mat#x4 @(mat#x4, mat#x4);"},
    {"outerProduct", "mat#x2 @(vec2, vec#); mat#x3 @(vec3, vec#); mat#x4 @(vec4, vec#);"},
    {"transpose", "mat2x# @(mat#x2); mat3x# @(mat#x3); mat4x# @(mat#x4);"},
    {"determinant", "float @(mat#);"},
    {"inverse", "mat# @(mat#);"},
    {"lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual",
     "bvec# @(vec#, vec#); bvec# @(ivec#, ivec#); bvec# @(uvec#, uvec#);"},
    {"equal notEqual", "bvec# @(bvec#, bvec#);"},
    {"any all", "bool @(bvec#);"},
    {"not", "bvec# @(bvec#);"},
    {"textureSize", "ivec2 @(sampler2D, int); ivec3 @(sampler3D, int); ivec2 @(samplerCube, int);"},
    {"texture", "vec4 @(sampler2D, vec2); vec4 @(sampler3D, vec3); vec4 @(samplerCube, vec3);"},
    {"texture textureLod",
     "vec4 @(sampler2D, vec2, float); vec4 @(sampler3D, vec3, float); vec4 @(samplerCube, vec3, float);"},
    {"textureGrad",
     "vec4 @(sampler2D, vec2, vec2, vec2); vec4 @(sampler3D, vec3, vec3, vec3); vec4 @(samplerCube, vec3, vec3, "
     "vec3);"},
    {"textureOffset",
     "vec4 @(sampler2D, vec2, ivec2); vec4 @(sampler2D, vec2, ivec2, float); vec4 @(sampler3D, vec3, ivec3);"},
    {"textureLodOffset", "vec4 @(sampler2D, vec2, float, ivec2); vec4 @(sampler3D, vec3, float, ivec3);"},
    {"textureProj", "vec4 @(sampler2D, vec3); vec4 @(sampler2D, vec4); vec4 @(sampler3D, vec4);"},
    {"texelFetch", "vec4 @(sampler2D, ivec2, int); vec4 @(sampler3D, ivec3, int);"},
    {"texelFetchOffset", "vec4 @(sampler2D, ivec2, int, ivec2); vec4 @(sampler3D, ivec3, int, ivec3);"},
});

void write_prototype(std::string& text, std::string_view signature, std::string_view name, char size) {
  constexpr std::string_view kLetters = "FIUB";
  constexpr std::array kScalars{"float", "int", "uint", "bool"};
  constexpr std::array kVectors{"vec", "ivec", "uvec", "bvec"};
  for (const char c : signature) {
    if (const std::size_t type = kLetters.find(c); type != std::string_view::npos) {
      text += size == '1' ? kScalars[type] : kVectors[type];
      if (size != '1') text += size;
    } else if (c == '@') {
      text += name;
    } else {
      text += c == '#' ? size : c;
    }
  }
  text += ';';
}

template <class Take>
void for_each_part(std::string_view text, char separator, const Take& take) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find(separator, at), text.size());
    take(text.substr(at, end - at));
    at = end + 1;
  }
}

}  // namespace

std::string built_in_prototypes(const Names& names) {
  std::string text;
  for (const BuiltInFamily& family : kBuiltInFamilies) {
    for_each_part(family.names, ' ', [&](std::string_view name) {
      if (!names.contains(name)) return;
      for_each_part(family.signatures, ';', [&](std::string_view signature) {
        const bool any_size = signature.find_first_of("FIUB") != std::string_view::npos;
        const bool vectors = signature.find('#') != std::string_view::npos;
        for (const char size : std::string_view(any_size ? "1234" : vectors ? "234" : "1")) {
          write_prototype(text, signature, name, size);
        }
      });
    });
  }
  return text;
}

}  // namespace fragplay::compiler
