fragplay_test(base SOURCES base_test.cpp LINKS fragplay::base)
