if(NOT TARGET fmt::fmt)
  find_package(fmt REQUIRED)
endif()
find_package(Threads REQUIRED)

fragplay_library(base
  SOURCES error.cpp files.cpp size.cpp thread_pool.cpp
  PUBLIC fmt::fmt Threads::Threads)
if(NOT WIN32)
  target_sources(fragplay_base PRIVATE child_process.cpp)
endif()
