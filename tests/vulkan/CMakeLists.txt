# Found as libvulkan.so.1 by a program that has this folder in LD_LIBRARY_PATH.
find_library(FRAGPLAY_VULKAN_LOADER vulkan REQUIRED)
add_library(faulty_gpu MODULE faulty_gpu.cpp)
set_target_properties(faulty_gpu PROPERTIES OUTPUT_NAME vulkan SUFFIX .so.1
                                            LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/faulty_gpu)
target_compile_definitions(faulty_gpu PRIVATE REAL_LOADER="${FRAGPLAY_VULKAN_LOADER}")
target_link_libraries(faulty_gpu PRIVATE ${CMAKE_DL_LIBS})
fragplay_warnings(faulty_gpu)

add_library(uses_faulty_gpu INTERFACE)
target_compile_definitions(uses_faulty_gpu INTERFACE FAULTY_GPU_FOLDER="$<TARGET_FILE_DIR:faulty_gpu>"
                                                     SWIFTSHADER="${FRAGPLAY_SWIFTSHADER}")
add_dependencies(uses_faulty_gpu faulty_gpu)

fragplay_test(vulkan
  SOURCES band_planner_test.cpp fallback_test.cpp memory_test.cpp odd_gpu_test.cpp report_test.cpp
  LINKS uses_faulty_gpu fragplay::compiler fragplay::backend
  ALSO_ON_SWIFTSHADER Fallback.*:OddGpu.*-*Stuck*:*NextGpu*)
