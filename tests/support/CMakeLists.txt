file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fragplay_library(support SOURCES ${sources} PUBLIC fragplay::base)
target_compile_definitions(fragplay_support PRIVATE FRAGPLAY_PROGRAM="$<TARGET_FILE:fragplay>")
