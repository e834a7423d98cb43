# Built only by build_scripts/fuzz.sh, which also instruments the libraries. NAME_fuzzer.cpp starts from seeds/NAME.
option(FRAGPLAY_FUZZ "Build the libFuzzer targets" OFF)
if(NOT FRAGPLAY_FUZZ)
  return()
endif()

function(fragplay_fuzzer name)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
endfunction()

fragplay_fuzzer(glsl fragplay::sources)
fragplay_fuzzer(json fragplay::sources)
fragplay_fuzzer(project fragplay::sources fragplay::support)
fragplay_fuzzer(yariv fragplay::yariv fragplay::compiler)
fragplay_fuzzer(bundle fragplay::bundle fragplay::playback)
fragplay_fuzzer(spirv fragplay::cpu)
fragplay_fuzzer(media fragplay::media)
