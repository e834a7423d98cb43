set(offscreen capture.cpp frame_writers.cpp image_sinks.cpp offscreen.cpp)

# The standalone player writes PNG files and nothing else.
if(FRAGPLAY_STANDALONE)
  fragplay_library(export SOURCES ${offscreen} png_small.cpp PUBLIC fragplay::backend)
  set_source_files_properties(png_small.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  return()
endif()

find_library(FRAGPLAY_DEFLATE NAMES libdeflate.a deflate REQUIRED)
find_package(OpenEXR 3 REQUIRED)
fragplay_library(export
  SOURCES ${offscreen} exr.cpp player_media.cpp png_fast.cpp raw_sink.cpp soundtrack.cpp video_sink.cpp
  PUBLIC fragplay::backend
  PRIVATE OpenEXR::OpenEXR ${FRAGPLAY_DEFLATE} ${FRAGPLAY_TURBOJPEG})
# For the loops that filter and average rows.
target_compile_options(fragplay_export PRIVATE $<$<CONFIG:Release>:-O3>)
