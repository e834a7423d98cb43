fragplay_test(dialects
  SOURCES bonzomatic_test.cpp isf_test.cpp kodelife_test.cpp plain_glsl_test.cpp playing_test.cpp small_dialects_test.cpp
  LINKS fragplay::cpu fragplay::sources media_samples library::deflate)
