list(TRANSFORM CMAKE_PREFIX_PATH APPEND /share/fonts OUTPUT_VARIABLE font_folders)
find_file(FRAGPLAY_FONT Inter-Regular.otf PATHS ${font_folders} /usr/share/fonts
          PATH_SUFFIXES opentype/inter inter rsms-inter-fonts NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "The typeface that is built into the viewer: any TrueType or OpenType file")

fragplay_library(viewer
  SOURCES file_watch.cpp frame_inspector.cpp launcher.cpp loader.cpp messages.cpp open_dialog.cpp overlay.cpp
          parameter_controls.cpp rasteriser.cpp recent_files.cpp recorder.cpp screens.cpp screenshot.cpp source.cpp
          thumbnails.cpp time_slider.cpp ui.cpp viewer.cpp
          widgets.cpp
  PUBLIC fragplay::window fragplay::sources library::imgui
  PRIVATE fragplay::export)
fragplay_embed_shader(fragplay_viewer shaders/window/inspect.frag kInspectShader)
fragplay_embed_file(fragplay_viewer ${FRAGPLAY_FONT} kFontFile)
