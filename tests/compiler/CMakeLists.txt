fragplay_test(compiler
  SOURCES confined_test.cpp constants_test.cpp diagnostics_test.cpp language_test.cpp limits_test.cpp preprocessor_test.cpp
          validate_test.cpp
  LINKS fragplay::compiler)
