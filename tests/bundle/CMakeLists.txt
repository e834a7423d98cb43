fragplay_test(bundle SOURCES bundle_test.cpp LINKS fragplay::bundle fragplay::yariv LibLZMA::LibLZMA)
