fragplay_test(media
  SOURCES damaged_test.cpp feed_test.cpp fetch_test.cpp resolve_test.cpp samples.cpp texture_test.cpp
  LINKS fragplay::media)
