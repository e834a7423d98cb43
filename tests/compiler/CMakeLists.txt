fragplay_test(compiler
  SOURCES constants_test.cpp diagnostics_test.cpp language_test.cpp limits_test.cpp preprocessor_test.cpp
          validate_test.cpp
  LINKS fragplay::compiler)
