fragplay_test(window SOURCES scale_governor_test.cpp schedule_test.cpp window_test.cpp LINKS fragplay::window glfw)
target_compile_definitions(window_test PRIVATE GLFW_INCLUDE_NONE)
