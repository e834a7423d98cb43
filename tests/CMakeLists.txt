find_package(GTest REQUIRED)
include(GoogleTest)

set(folders support base yariv bundle media compiler spirv sources playback cpu debug backend audio export window cli dialects
            shows site)
# These are Linux programs. build_scripts/test-windows.sh points the viewer's at fragplay.exe.
if(NOT WIN32)
  find_file(FRAGPLAY_SWIFTSHADER vk_swiftshader_icd.json PATHS /usr/lib/chromium REQUIRED)
  list(APPEND folders vulkan viewer player web fuzz)
endif()
foreach(folder ${folders})
  add_subdirectory(${folder})
endforeach()
