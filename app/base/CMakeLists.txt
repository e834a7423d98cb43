find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

fragplay_library(base
  SOURCES error.cpp files.cpp size.cpp thread_pool.cpp
  PUBLIC fmt::fmt Threads::Threads)
