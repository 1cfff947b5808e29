sorrel_add_test(stress)

option(SORREL_SANITIZERS "Also build the library with sanitizers, and test that" OFF)
if(NOT SORREL_SANITIZERS)
  return()
endif()

# Each library lies beside the plain one, and so finds the same worker.
function(add_sanitized_library name sanitizers)
  get_target_property(own sorrel SOURCES)
  get_target_property(abi sorrel-abi SOURCES)
  add_library(sorrel-${name} SHARED ${own} ${abi})
  set(flags -fsanitize=${sanitizers} -fno-sanitize-recover=all)
  target_compile_options(sorrel-${name} PUBLIC ${flags} -O1 -g1 -UNDEBUG)
  target_link_options(sorrel-${name} PUBLIC ${flags} PRIVATE $<TARGET_PROPERTY:sorrel,LINK_OPTIONS>)
  target_compile_definitions(sorrel-${name} PRIVATE $<TARGET_PROPERTY:sorrel,COMPILE_DEFINITIONS>)
  target_link_libraries(sorrel-${name} PRIVATE m)
endfunction()

# Builds test-PROGRAM again for the library of that name. It gets the flags, but does not link to it.
function(add_sanitized_test name program)
  set(test ${program}.${name})
  get_target_property(folder test-${program} SOURCE_DIR)
  get_target_property(sources test-${program} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  add_executable(test-${test} ${sources})
  add_dependencies(test-${test} sorrel-${name})
  target_compile_definitions(test-${test} PRIVATE TEST_SOURCE_DIR="${folder}")
  target_compile_options(test-${test} PRIVATE $<TARGET_PROPERTY:sorrel-${name},COMPILE_OPTIONS>)
  target_link_options(test-${test} PRIVATE $<TARGET_PROPERTY:sorrel-${name},INTERFACE_LINK_OPTIONS>)
  target_link_libraries(test-${test} PRIVATE test-support sorrel-abi)
  add_test(NAME ${test} COMMAND test-${test})
  set_tests_properties(${test} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "SORREL_TEST_LIBRARY=$<TARGET_FILE:sorrel-${name}>;SORREL_THREADS=4")
endfunction()

function(add_sanitized_tests)
  add_sanitized_library(asan address,undefined)
  add_sanitized_library(tsan thread)
  foreach(program api stress checked program-binary program-link program-parsers program-printf)
    add_sanitized_test(asan ${program})
  endforeach()
  foreach(program api stress checked)
    add_sanitized_test(tsan ${program})
  endforeach()
endfunction()

# Once every folder has declared its tests.
cmake_language(DEFER DIRECTORY .. CALL add_sanitized_tests)
