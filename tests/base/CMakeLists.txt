fragplay_test(base SOURCES base_test.cpp child_process_test.cpp LINKS fragplay::base)
