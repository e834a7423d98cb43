fragplay_test(cli
  SOURCES boundary_test.cpp command_line_test.cpp nothing_dropped_test.cpp overwriting_test.cpp
  LINKS media_samples)
