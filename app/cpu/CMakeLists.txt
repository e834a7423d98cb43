# So that an error can name an instruction.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers)
file(STRINGS ${FRAGPLAY_SPIRV_HEADER} opcodes REGEX "^    Op[A-Za-z0-9]+ = [0-9]+,$")
list(TRANSFORM opcodes REPLACE "^    Op([A-Za-z0-9]+) = " " \\1=")
list(JOIN opcodes "" opcodes)
file(CONFIGURE OUTPUT ${headers}/opcode_names.inc CONTENT "\"${opcodes}\"\n")

fragplay_library(cpu
  SOURCES
    ir/algebra.cpp ir/builder.cpp ir/limits.cpp ir/print.cpp ir/program.cpp ir/validate.cpp
    translate/arithmetic.cpp translate/composite.cpp translate/flow_analysis.cpp translate/glsl_std.cpp
    translate/images.cpp translate/memory.cpp translate/module.cpp translate/objects.cpp translate/packing.cpp
    translate/storage.cpp translate/translate.cpp
    passes/clean_up.cpp passes/convert_branches.cpp passes/divergence.cpp passes/fuse.cpp passes/gains.cpp passes/guards.cpp
    passes/optimise.cpp passes/skip_needless_work.cpp passes/slicer.cpp
    passes/order_for_accumulator.cpp passes/place_values.cpp passes/relax_rounding.cpp passes/ssa_builder.cpp
    passes/survey.cpp passes/unroll_loops.cpp passes/variable_state.cpp
    bytecode/gates.cpp bytecode/generate.cpp bytecode/listing.cpp bytecode/register_allocator.cpp
    draft/candidates.cpp draft/doubt_census.cpp draft/drafter.cpp
    assembler.cpp cpu_texture.cpp cube_edges.cpp executable.cpp interpreter.cpp mipmaps.cpp
    simd_target.cpp storage_images.cpp tile_scheduler.cpp tracing_interpreter.cpp watched_interpreter.cpp
  PUBLIC fragplay::playback)
target_include_directories(fragplay_cpu SYSTEM PRIVATE ${headers})

# The handlers are compiled once for each target, with its own flags: under Highway's per-function pragmas, compilers
# pass vectors in memory. They are always optimised, because they rely on tail calls. As libraries that come after
# fragplay_cpu, they never supply a shared inline function that another CPU could not run.
function(fragplay_simd_target name)
  add_library(fragplay_cpu_${name} STATIC simd/interpolation.cpp simd/machine.cpp simd/texture_reads.cpp simd/tile_output.cpp)
  target_include_directories(fragplay_cpu_${name} PRIVATE $<TARGET_PROPERTY:fragplay_cpu,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(fragplay_cpu_${name} PRIVATE FRAGPLAY_SIMD=${name} HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES)
  target_compile_options(fragplay_cpu_${name} PRIVATE ${ARGN} -O2 -fno-lto -ffp-contract=off -fno-strict-aliasing -fno-exceptions
                         -fno-asynchronous-unwind-tables -fno-stack-protector -fcf-protection=none -Wno-ignored-attributes)
  target_compile_options(fragplay_cpu_${name} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fconstexpr-steps=20000000>)
  # This check keeps every temporary in memory, and the handlers would grow past what an instruction can reach.
  target_compile_options(fragplay_cpu_${name} PRIVATE $<$<CONFIG:Sanitize,Fuzz>:-fno-sanitize-address-use-after-scope>)
  fragplay_warnings(fragplay_cpu_${name})
  target_link_libraries(fragplay_cpu PRIVATE fragplay_cpu_${name})
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  fragplay_simd_target(neon -march=armv8-a+crypto)  # Highway asks for it, though no handler uses it
else()
  # Windows aligns its stack to 16 bytes only, and GCC does not realign it for wider vectors.
  set(unaligned $<$<BOOL:${WIN32}>:-Wa,-muse-unaligned-vector-move>)
  fragplay_simd_target(sse4 -march=x86-64-v2 -falign-functions=1)  # Few CPUs need it, and every player carries it.
  fragplay_simd_target(avx2 -march=x86-64-v3 ${unaligned})
  fragplay_simd_target(avx512 -march=x86-64-v4 ${unaligned})
endif()
