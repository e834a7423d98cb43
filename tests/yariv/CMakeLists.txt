fragplay_test(yariv SOURCES yariv_test.cpp LINKS fragplay::yariv)
