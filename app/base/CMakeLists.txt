if(NOT TARGET fmt::fmt)
  find_package(fmt REQUIRED)
endif()
find_package(Threads REQUIRED)

fragplay_library(base
  SOURCES error.cpp files.cpp input_files.cpp numbers.cpp size.cpp thread_pool.cpp
  PUBLIC fmt::fmt Threads::Threads)
if(WIN32)
  target_sources(fragplay_base PRIVATE file_system_windows.cpp)
  set_source_files_properties(file_system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(fragplay_base PRIVATE child_process.cpp file_system_linux.cpp)
endif()
