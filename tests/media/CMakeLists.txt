# Files made for a test, which those of the commands and the players use too.
add_library(media_samples STATIC profiles.cpp samples.cpp)
target_link_libraries(media_samples PUBLIC fragplay::media fragplay::support GTest::gtest
                                    PRIVATE library::lcms library::deflate)
fragplay_warnings(media_samples)

fragplay_test(media
  SOURCES damaged_test.cpp feed_test.cpp picture_test.cpp resolve_test.cpp texture_test.cpp video_test.cpp
  LINKS media_samples OpenEXR::OpenEXR library::turbojpeg)
if(NOT WIN32)  # It needs curl, which Wine lacks.
  target_sources(media_test PRIVATE fetch_test.cpp)
endif()
