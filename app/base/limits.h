#pragma once

#include <cstddef>

// What fragplay refuses to go beyond, set well above real use. docs/limits.md lists them for users.
namespace fragplay::limits {

inline constexpr std::size_t kMiB = std::size_t{1} << 20;

inline constexpr std::size_t kSourceBytes = 16 * kMiB;  // GLSL of one pass, with its includes
inline constexpr int kIncludeDepth = 32;
inline constexpr int kMacroDepth = 256;
inline constexpr std::size_t kExpandedTokens = 8'000'000;  // one pass after macro expansion
inline constexpr std::size_t kTokenLength = 1024;
inline constexpr int kStructDepth = 255;         // as in SPIR-V
inline constexpr int kListedElements = 65'532;   // of an array that is not constant: what one SPIR-V instruction holds
inline constexpr int kExpressionDepth = 10'000;  // operators and brackets in one GLSL expression
inline constexpr std::size_t kConstantNumbers = 16'000'000;  // in all the constant arrays and structs of one pass
inline constexpr std::size_t kTextFileBytes = 128 * kMiB;    // a JSON or TOML file
inline constexpr int kJsonDepth = 64;
inline constexpr int kTomlDots = 10'000;  // the parser recurses for each dot of a key
inline constexpr std::size_t kPasses = 64;
inline constexpr std::size_t kInlinedInstructions = 4'000'000;  // one pass on the interpreter
inline constexpr std::size_t kBytesPerPixel = kMiB;             // a pixel's variables on the interpreter
inline constexpr int kImageSide = 16384;                        // textures and output
inline constexpr int kControlDepth = 2000;                      // branches, loops and calls within each other
// The SPIR-V validator's time grows with the cube of the first and the square of the second.
inline constexpr std::size_t kValidatedBranchDepth = 400;
inline constexpr std::size_t kValidatedBlocks = 12'000;         // in one function
inline constexpr std::size_t kModuleBytes = 64 * kMiB;          // one SPIR-V module, or one demo's code in a bundle
inline constexpr std::size_t kDecodedMediaBytes = 1024 * kMiB;  // one audio clip, or all of a demo's images
inline constexpr std::size_t kBufferBytes = 1024 * kMiB;        // one copy of one buffer: 8192 x 8192
inline constexpr std::size_t kUnpackedBundleBytes = 512 * kMiB;

}  // namespace fragplay::limits
