fragplay_library(compiler
  SOURCES assemble.cpp basic_types.cpp code_limits.cpp compiler.cpp condition.cpp constant.cpp
          declarations.cpp desktop_glsl.cpp environment.cpp fold_constants.cpp front_end.cpp glslang.cpp glslang_log.cpp
          interface_variables.cpp lexer.cpp lift_tables.cpp line_map.cpp listing.cpp macros.cpp mender.cpp
          preprocessor.cpp project.cpp rewrite.cpp samplers.cpp shrink.cpp source_lines.cpp type_sizes.cpp validate.cpp
          site/browser_check.cpp site/flatten.cpp site/hoist_globals.cpp site/parameter_text.cpp site/site.cpp site/token_printer.cpp site/wrap.cpp
  PUBLIC fragplay::spirv
  PRIVATE library::shaderc)
