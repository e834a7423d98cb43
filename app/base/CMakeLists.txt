if(NOT TARGET fmt::fmt)
  find_package(fmt REQUIRED)
endif()
find_package(Threads REQUIRED)

file(GLOB system_sources CONFIGURE_DEPENDS system/${FRAGPLAY_SYSTEM}/*.cpp)
fragplay_library(base
  SOURCES error.cpp files.cpp input_files.cpp numbers.cpp size.cpp thread_pool.cpp ${system_sources}
  PUBLIC fmt::fmt Threads::Threads)
# A system's headers define macros that the other files must not see.
set_source_files_properties(${system_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
