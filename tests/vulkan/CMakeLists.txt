# Found as libvulkan.so.1 by a program that has this folder in LD_LIBRARY_PATH.
find_library(FRAGPLAY_VULKAN_LOADER vulkan REQUIRED)
add_library(faulty_gpu MODULE faulty_gpu.cpp)
set_target_properties(faulty_gpu PROPERTIES OUTPUT_NAME vulkan SUFFIX .so.1
                                            LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/faulty_gpu)
target_compile_definitions(faulty_gpu PRIVATE REAL_LOADER="${FRAGPLAY_VULKAN_LOADER}")
target_link_libraries(faulty_gpu PRIVATE ${CMAKE_DL_LIBS})
fragplay_warnings(faulty_gpu)

fragplay_test(vulkan
  SOURCES adapted_module_test.cpp compute_module_test.cpp fallback_test.cpp memory_test.cpp
  LINKS fragplay::compiler fragplay::vulkan)
target_compile_definitions(vulkan_test PRIVATE FAULTY_GPU_FOLDER="$<TARGET_FILE_DIR:faulty_gpu>")
add_dependencies(vulkan_test faulty_gpu)
