fragplay_test(window SOURCES window_test.cpp LINKS fragplay::window glfw)
target_compile_definitions(window_test PRIVATE GLFW_INCLUDE_NONE)
