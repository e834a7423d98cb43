fragplay_test(audio SOURCES output_test.cpp LINKS fragplay::audio)
