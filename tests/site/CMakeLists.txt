fragplay_test(site
  SOURCES export_test.cpp strict_test.cpp
  LINKS fragplay::cpu fragplay::sources media_samples)
