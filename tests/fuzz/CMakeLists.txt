# build_scripts/fuzz.sh links these, and instruments the libraries. Other builds only compile them, which keeps them up
# to date. NAME_fuzzer.cpp starts from seeds/NAME.
option(FRAGPLAY_FUZZ "Link the libFuzzer targets" OFF)

function(fragplay_fuzzer name)
  if(FRAGPLAY_FUZZ)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
  fragplay_warnings(${name}_fuzzer)
endfunction()

fragplay_fuzzer(glsl fragplay::sources)
fragplay_fuzzer(tools fragplay::sources fragplay::debug)
fragplay_fuzzer(edits fragplay::sources)
fragplay_fuzzer(json fragplay::sources)
fragplay_fuzzer(project fragplay::sources fragplay::support)
fragplay_fuzzer(yariv fragplay::yariv fragplay::compiler)
fragplay_fuzzer(bundle fragplay::bundle fragplay::playback)
fragplay_fuzzer(spirv fragplay::cpu)
fragplay_fuzzer(media fragplay::media)
