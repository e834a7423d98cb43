fragplay_test(compiler
  SOURCES diagnostics_test.cpp front_ends_test.cpp language_test.cpp preprocessor_test.cpp validate_test.cpp
  LINKS fragplay::compiler)
