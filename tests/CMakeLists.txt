find_package(GTest REQUIRED)
include(GoogleTest)
find_file(FRAGPLAY_SWIFTSHADER vk_swiftshader_icd.json PATHS /usr/lib/chromium REQUIRED)

foreach(folder support base yariv bundle media compiler spirv sources playback cpu vulkan backend audio export window
               viewer cli player fuzz)
  add_subdirectory(${folder})
endforeach()
