fragplay_test(backend SOURCES watchdog_test.cpp LINKS fragplay::backend fragplay::cpu)
