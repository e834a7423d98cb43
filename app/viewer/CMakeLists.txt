find_path(FRAGPLAY_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(FRAGPLAY_IMGUI imgui REQUIRED)
find_file(FRAGPLAY_FONT Inter-Regular.otf PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter inter rsms-inter-fonts
          REQUIRED DOC "The typeface that is built into the viewer: any TrueType or OpenType file")

add_library(stb_fonts STATIC stb_fonts.c)

fragplay_library(viewer
  SOURCES file_watch.cpp frame_inspector.cpp launcher.cpp loader.cpp messages.cpp open_dialog.cpp overlay.cpp
          rasteriser.cpp recent_files.cpp screens.cpp screenshot.cpp source.cpp thumbnails.cpp ui.cpp viewer.cpp
          widgets.cpp
  PUBLIC fragplay::window fragplay::sources ${FRAGPLAY_IMGUI} stb_fonts
  PRIVATE fragplay::export)
target_include_directories(fragplay_viewer SYSTEM PUBLIC ${FRAGPLAY_IMGUI_HEADERS})
fragplay_embed_shader(fragplay_viewer shaders/window/inspect.frag kInspectShader)
fragplay_embed_file(fragplay_viewer ${FRAGPLAY_FONT} font)
