fragplay_library(sources
  SOURCES boundary.cpp directive_wiring.cpp glsl_file.cpp import.cpp import_show.cpp launcher_folder.cpp listing.cpp
          new_files.cpp new_project.cpp parameters.cpp
          part_cache.cpp playlist.cpp project_builder.cpp project_folder.cpp settings.cpp shadertoy_json.cpp
          show_builder.cpp show_file.cpp show_parts.cpp site_export.cpp take_file.cpp source_edits.cpp text_files.cpp tuning.cpp toml.cpp toml_text.cpp unfed_samplers.cpp
          dialects/bonzomatic.cpp dialects/bonzomatic_images.cpp dialects/dialect.cpp dialects/ghostty.cpp dialects/glsl_viewer.cpp dialects/isf.cpp
          dialects/isf_header.cpp dialects/isf_vertex_code.cpp dialects/kodelife.cpp dialects/kodelife_project.cpp
          dialects/launcher.cpp dialects/plain.cpp dialects/sandbox.cpp dialects/shader_text.cpp dialects/transition.cpp
          dialects/twigl.cpp dialects/twigl_helpers.cpp dialects/vs_code.cpp dialects/wiring.cpp
  PUBLIC fragplay::compiler fragplay::media
  PRIVATE fragplay::bundle fragplay::yariv library::deflate library::pugixml nlohmann_json::nlohmann_json)
