list(TRANSFORM CMAKE_PREFIX_PATH APPEND /share/fonts OUTPUT_VARIABLE font_folders)
find_file(FRAGPLAY_FONT Inter-Regular.otf PATHS ${font_folders} /usr/share/fonts
          PATH_SUFFIXES opentype/inter inter rsms-inter-fonts NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "The typeface that is built into the viewer: any TrueType or OpenType file")

fragplay_library(viewer
  SOURCES card_list.cpp debug_tools.cpp examiner.cpp favourites.cpp file_watch.cpp float_image.cpp folder_dialog.cpp
          frame_inspector.cpp indexer.cpp input_picker.cpp inspection.cpp
          launcher.cpp loader.cpp markup.cpp messages.cpp open_dialog.cpp overlay.cpp parameter_controls.cpp
          rasteriser.cpp
          recent_files.cpp recorder.cpp screens.cpp screens_editing.cpp screens_input.cpp screenshot.cpp source.cpp
          source_panel.cpp
          thumbnail_cache.cpp thumbnails.cpp time_slider.cpp ui.cpp user_files.cpp viewer.cpp widgets.cpp workbench.cpp
  PUBLIC fragplay::debug fragplay::live fragplay::window fragplay::sources library::imgui nlohmann_json::nlohmann_json
  PRIVATE fragplay::export)
fragplay_embed_shader(fragplay_viewer shaders/window/inspect.frag kInspectShader)
fragplay_embed_file(fragplay_viewer ${FRAGPLAY_FONT} kFontFile)
