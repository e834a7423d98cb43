fragplay_test(cli
  SOURCES ../media/samples.cpp boundary_test.cpp nothing_dropped_test.cpp overwriting_test.cpp
  LINKS fragplay::media)
