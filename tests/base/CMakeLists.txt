fragplay_test(base SOURCES base_test.cpp child_process_test.cpp confined_test.cpp LINKS fragplay::base)

add_executable(child child.cpp)
target_link_libraries(child PRIVATE fragplay::base)
fragplay_warnings(child)
target_compile_definitions(base_test PRIVATE CHILD="$<TARGET_FILE:child>" CHILD_FOLDER="$<TARGET_FILE_DIR:child>")
add_dependencies(base_test child)
