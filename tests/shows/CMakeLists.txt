fragplay_test(shows SOURCES mistakes_test.cpp packing_test.cpp sound_test.cpp timeline_test.cpp LINKS fragplay::playback)
