fragplay_test(spirv
  SOURCES driver_passes_test.cpp index_test.cpp to_compute_test.cpp
  LINKS fragplay::compiler fragplay::spirv library::shaderc)
