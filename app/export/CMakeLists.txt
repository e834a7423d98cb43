fragplay_library(export
  SOURCES capture.cpp encoding.cpp frame_writers.cpp image_sinks.cpp offscreen.cpp png.cpp
  PUBLIC fragplay::backend
  PRIVATE library::deflate)

# A standalone player writes PNG files and nothing else.
if(NOT FRAGPLAY_STANDALONE)
  target_sources(fragplay_export PRIVATE exr.cpp film_camera.cpp lossy_pictures.cpp player_media.cpp raw_sink.cpp soundtrack.cpp
                                         video_command.cpp video_sink.cpp)
  target_link_libraries(fragplay_export PRIVATE OpenEXR::OpenEXR library::turbojpeg)
  # For the loops that filter and average rows.
  target_compile_options(fragplay_export PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
