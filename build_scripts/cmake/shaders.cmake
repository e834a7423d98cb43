find_program(FRAGPLAY_GLSLANG NAMES glslang glslangValidator REQUIRED)

# fragplay_embed_shader(TARGET shaders/renderer/x.frag kName) compiles a shader of the project's own, so that
# #include "x.frag.h" in TARGET defines the array `const uint32_t kName[]`.
function(fragplay_embed_shader target source variable)
  cmake_path(GET source FILENAME name)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/shaders)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/${name}.h DEPENDS ${source} VERBATIM
                     COMMAND ${FRAGPLAY_GLSLANG} --quiet -V -g0 --vn ${variable} -o ${folder}/${name}.h ${source})
  target_sources(${target} PRIVATE ${folder}/${name}.h)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
