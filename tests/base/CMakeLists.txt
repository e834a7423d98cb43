fragplay_test(base SOURCES base_test.cpp child_process_test.cpp confined_test.cpp LINKS fragplay::base)
