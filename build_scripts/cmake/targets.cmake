# The functions with which each folder of app/ and tests/ declares its target.

# Names the folders that hold what is particular to the system that is built for: linux, windows or emscripten.
string(TOLOWER ${CMAKE_SYSTEM_NAME} FRAGPLAY_SYSTEM)

if(WIN32)
  enable_language(RC)
  add_compile_definitions(NOMINMAX)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/shaders.cmake)

function(fragplay_warnings target)
  # Designated initialisers leave members at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                                           $<$<BOOL:${FRAGPLAY_WERROR}>:-Werror>)
endfunction()

# fragplay_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) makes fragplay::NAME from the current folder.
# Its headers are reached as "NAME/header.h" through a link that only its dependents see, so including a
# folder that a target does not name fails to build.
function(fragplay_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  set(visible ${PROJECT_BINARY_DIR}/visible/${name})
  file(MAKE_DIRECTORY ${visible})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${visible}/${name} SYMBOLIC)
  add_library(fragplay_${name} STATIC ${ARG_SOURCES})
  add_library(fragplay::${name} ALIAS fragplay_${name})
  target_include_directories(fragplay_${name} PUBLIC ${visible})
  target_link_libraries(fragplay_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  fragplay_warnings(fragplay_${name})
endfunction()

# fragplay_embed_file(TARGET FILE kName) builds FILE into TARGET, as C's `const unsigned char kName[]` and `size_t kNameSize`.
function(fragplay_embed_file target file name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT [[#include <stddef.h>
const unsigned char @name@[] = {
#embed "@file@"
};
const size_t @name@Size = sizeof @name@;
]] @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file} SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
endfunction()

# fragplay_test(NAME SOURCES ... [LINKS ...]) makes the GoogleTest program NAME_test.
# TEST_DATA_DIR names the folder of its sources.
function(fragplay_test name)
  cmake_parse_arguments(ARG "" "ALSO_ON_SWIFTSHADER" "SOURCES;LINKS" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${ARG_LINKS} test_main)
  target_compile_definitions(${name}_test PRIVATE TEST_DATA_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(${name}_test PRIVATE -O0)  # Tests spend their time in the product, and compile much faster so.
  fragplay_warnings(${name}_test)
  add_dependencies(${name}_test fragplay)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 300)
  if(ARG_ALSO_ON_SWIFTSHADER AND NOT WIN32)  # a filter of the tests
    add_test(NAME swiftshader.${name} COMMAND ${name}_test --gtest_brief=1 --gtest_filter=${ARG_ALSO_ON_SWIFTSHADER})
    set_tests_properties(swiftshader.${name} PROPERTIES TIMEOUT 600 COST 100
                         ENVIRONMENT VK_ICD_FILENAMES=${FRAGPLAY_SWIFTSHADER})
  endif()
endfunction()
