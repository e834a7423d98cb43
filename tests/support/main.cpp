#include <gmock/gmock.h>

#include "base/system/confined.h"

int main(int argc, char** argv) {
  fragplay::ConfinedWork::serve(argc, argv);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
