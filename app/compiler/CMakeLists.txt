# Debian 12's shared shaderc and its CMake files are broken, so this names the static libraries. Which parts glslang
# comes in depends on its version.
find_library(FRAGPLAY_LIB_shaderc_combined NAMES libshaderc_combined.a REQUIRED)
set(shaderc_libraries)
foreach(name shaderc_combined SPIRV glslang MachineIndependent GenericCodeGen OGLCompiler OSDependent SPIRV-Tools-opt
             SPIRV-Tools)
  find_library(FRAGPLAY_LIB_${name} NAMES lib${name}.a)
  if(FRAGPLAY_LIB_${name})
    list(APPEND shaderc_libraries ${FRAGPLAY_LIB_${name}})
  endif()
endforeach()

fragplay_library(compiler
  SOURCES assemble.cpp basic_types.cpp code_limits.cpp compiler.cpp condition.cpp constant.cpp
          declarations.cpp environment.cpp fold_constants.cpp front_end.cpp glslang.cpp glslang_log.cpp
          interface_variables.cpp lexer.cpp lift_tables.cpp line_map.cpp listing.cpp macros.cpp mender.cpp
          preprocessor.cpp project.cpp rewrite.cpp shrink.cpp type_sizes.cpp validate.cpp
  PUBLIC fragplay::spirv
  PRIVATE ${shaderc_libraries})
