# The languages, and the compilers that know them well enough.

foreach(language C CXX)
  set(CMAKE_${language}_STANDARD 23)
  set(CMAKE_${language}_STANDARD_REQUIRED ON)
endforeach()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(oldest_Clang 22)
set(oldest_GNU 16)
if(CMAKE_CROSSCOMPILING)  # conda-forge's cross compilers are a release behind.
  set(oldest_Clang 21)
  set(oldest_GNU 15)
endif()
if(NOT CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL oldest_${CMAKE_CXX_COMPILER_ID})
  message(FATAL_ERROR "fragplay needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, but ${CMAKE_CXX_COMPILER} is version "
                      "${CMAKE_CXX_COMPILER_VERSION}. Delete ${PROJECT_BINARY_DIR}, and name a newer one in CC and CXX.")
endif()
