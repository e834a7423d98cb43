fragplay_test(export SOURCES exposure_test.cpp film_test.cpp filter_test.cpp masters_test.cpp pictures_test.cpp
              LINKS fragplay::export fragplay::media)
find_library(FRAGPLAY_TINYEXR tinyexr REQUIRED)
target_link_libraries(export_test PRIVATE ${FRAGPLAY_TINYEXR} $<TARGET_NAME_IF_EXISTS:ZLIB::ZLIB>)
if(NOT WIN32)  # It needs a shell and signals.
  target_sources(export_test PRIVATE failure_test.cpp)
endif()
