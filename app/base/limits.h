#pragma once

#include <cstddef>

// What fragplay refuses to go beyond, set well above real use. docs/limits.md lists them for users.
namespace fragplay::limits {

inline constexpr std::size_t kMiB = std::size_t{1} << 20;

// Files.
inline constexpr std::size_t kFileBytes = 2048 * kMiB;       // any one file, or all the media files of one demo
inline constexpr std::size_t kPipedBytes = 512 * kMiB;       // what is read from a pipe
inline constexpr std::size_t kSourceFileBytes = 576 * kMiB;  // one that is not media: the largest bundle, in a player
inline constexpr std::size_t kTextFileBytes = 128 * kMiB;
inline constexpr int kJsonDepth = 64;
inline constexpr int kJsonValues = 4'000'000;
inline constexpr std::size_t kJsonDemos = 100'000;
inline constexpr std::size_t kTomlBytes = kMiB;
inline constexpr int kTomlDots = 10'000;  // the parser recurses for each dot of a key
inline constexpr std::size_t kPasses = 64;
inline constexpr std::size_t kChoices = 1024;                         // in the menu of a parameter
inline constexpr std::size_t kScenes = 10'000;                        // in a show
inline constexpr std::size_t kKeyframes = 10'000;                     // of one parameter
inline constexpr double kShortestScene = 0.001, kLongestScene = 1e9;  // in seconds
inline constexpr std::size_t kUnpackedBundleBytes = 512 * kMiB;
inline constexpr std::size_t kPageBytes = 256 * kMiB;    // its bundle, and its GLSL: a browser takes each as one string
inline constexpr std::size_t kBundleBlocks = 1'000'000;  // demos and media files

// The GLSL of one pass.
inline constexpr std::size_t kSourceBytes = 16 * kMiB;  // with its includes
inline constexpr int kIncludeDepth = 32;
inline constexpr int kMacroDepth = 256;
inline constexpr std::size_t kExpandedTokens = 8'000'000;
inline constexpr std::size_t kExpandedBytes = 64 * kMiB;
inline constexpr std::size_t kTokenLength = 1024;
inline constexpr std::size_t kCompilerBytes = 768 * kMiB;
inline constexpr int kCompilerSeconds = 20;
inline constexpr int kExpressionDepth = 10'000;  // operators and brackets in one expression
inline constexpr int kBranches = 20'000;         // in one function: glslang recurses for each
inline constexpr int kSwitchCases = 16'383;      // in all; also what SPIR-V allows in one switch
inline constexpr std::size_t kFunctions = 5000;  // and pairs of caller and callee; glslang keeps them in plain lists
inline constexpr int kTypes = 1000;              // structs, and likewise array types
inline constexpr int kFunctionParameters = 255;  // as in SPIR-V
inline constexpr int kStructMembers = 1024;      // with those of the structs within it
inline constexpr int kStructDepth = 255;         // as in SPIR-V
inline constexpr int kListedElements = 65'532;   // of an array: what one SPIR-V instruction holds
inline constexpr std::size_t kConstantNumbers = 16'000'000;  // in one type
inline constexpr std::size_t kComparedNumbers = 500'000;     // in all the arrays and structs that == and != take

// Modules.
inline constexpr std::size_t kModuleBytes = 64 * kMiB;  // one SPIR-V module, or all of one demo's
inline constexpr std::size_t kInlinedInstructions = 4'000'000;
inline constexpr std::size_t kBytesPerPixel = kMiB;  // one variable; on the interpreter, all that a pixel holds
inline constexpr int kControlDepth = 2000;           // branches, loops and calls within each other, on the interpreter
inline constexpr std::size_t kTracedSteps = 20'000'000;       // of the quad of a pixel that is debugged
inline constexpr std::size_t kValidationSteps = 100'000'000;  // for one demo; spirv/costs.h counts them
inline constexpr int kValidationSeconds = 10;                 // and one more for each MiB of SPIR-V

// Media and output.
inline constexpr int kImageSide = 16384;
inline constexpr std::size_t kDecodedMediaBytes = 1024 * kMiB;  // one audio clip, or all of a demo's images
inline constexpr std::size_t kBufferBytes = 1024 * kMiB;        // one copy of one buffer: 8192 x 8192
inline constexpr std::size_t kColourProfileBytes = 16 * kMiB;   // unpacked, in a PNG; a larger one is ignored
inline constexpr int kJpegScans = 100;
inline constexpr int kVideos = 16;          // in one demo; each is a process
inline constexpr int kDecoderSeconds = 20;  // that ffmpeg may go without giving anything

}  // namespace fragplay::limits
