find_package(GTest REQUIRED)
include(GoogleTest)

foreach(folder support base yariv bundle media compiler sources playback cpu vulkan export window viewer cli player fuzz)
  add_subdirectory(${folder})
endforeach()
