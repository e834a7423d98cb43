find_package(OpenEXR 3 REQUIRED)

# Files made for a test, which those of the commands and the players use too.
add_library(media_samples STATIC profiles.cpp samples.cpp)
target_link_libraries(media_samples PUBLIC fragplay::media fragplay::support GTest::gtest
                                    PRIVATE ${FRAGPLAY_LCMS} ${FRAGPLAY_DEFLATE})
fragplay_warnings(media_samples)

fragplay_test(media
  SOURCES damaged_test.cpp feed_test.cpp fetch_test.cpp picture_test.cpp resolve_test.cpp texture_test.cpp video_test.cpp
  LINKS media_samples OpenEXR::OpenEXR ${FRAGPLAY_TURBOJPEG})
