fragplay_library(support
  SOURCES process.cpp scratch.cpp ${FRAGPLAY_SYSTEM}/process.cpp ${FRAGPLAY_SYSTEM}/system.cpp
  PUBLIC fragplay::base)
target_compile_definitions(fragplay_support PRIVATE FRAGPLAY_PROGRAM="$<TARGET_FILE:fragplay>")

add_library(test_main OBJECT main.cpp regex.cpp)
target_compile_options(test_main PRIVATE -O0)
target_link_libraries(test_main PUBLIC fragplay::support GTest::gmock)
fragplay_warnings(test_main)
