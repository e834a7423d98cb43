fragplay_library(sources
  SOURCES boundary.cpp directive_wiring.cpp glsl_file.cpp import.cpp launcher_folder.cpp new_files.cpp parameters.cpp
          playlist.cpp project_builder.cpp project_folder.cpp settings.cpp shadertoy_json.cpp text_files.cpp
          toml.cpp unfed_samplers.cpp
  PUBLIC fragplay::compiler fragplay::media
  PRIVATE fragplay::bundle fragplay::yariv nlohmann_json::nlohmann_json)
