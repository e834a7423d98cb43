fragplay_test(export SOURCES failure_test.cpp film_test.cpp pictures_test.cpp LINKS fragplay::export fragplay::media)
target_link_libraries(export_test PRIVATE tinyexr)
