# The toolchain for Windows: MinGW-w64 on the Universal C Runtime, where build_scripts/toolchains.sh puts it.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
cmake_path(SET mingw NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/toolchains/windows)
set(CMAKE_C_COMPILER ${mingw}/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${mingw}/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${mingw}/bin/x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# The host's libraries are for Linux.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH} ${mingw}/x86_64-w64-mingw32/sysroot/usr)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${mingw}/x86_64-w64-mingw32/sysroot/usr/lib/pkgconfig)
