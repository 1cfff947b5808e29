sorrel_add_test(stress)

option(SORREL_SANITIZERS "Also build the library and the worker with sanitizers, and test those" OFF)
if(NOT SORREL_SANITIZERS)
  return()
endif()

# The functions below run at the end of the parent folder, once every test has been declared.

function(sanitize target name)
  set(asan address,undefined)
  set(tsan thread)
  set(flags -fsanitize=${${name}} -fno-sanitize-recover=all)
  target_compile_options(${target} PRIVATE ${flags} -O1 -g1 -UNDEBUG)
  target_link_options(${target} PRIVATE ${flags})
endfunction()

function(add_sanitized_library name)
  get_target_property(own sorrel SOURCES)
  get_target_property(abi sorrel-abi SOURCES)
  add_library(sorrel-${name} SHARED ${own} ${abi})
  # clang-tidy would check each file once more.
  set_property(TARGET sorrel-${name} PROPERTY EXPORT_COMPILE_COMMANDS OFF)
  sanitize(sorrel-${name} ${name})
  target_link_options(sorrel-${name} PRIVATE $<TARGET_PROPERTY:sorrel,LINK_OPTIONS>)
  target_compile_definitions(sorrel-${name} PRIVATE $<TARGET_PROPERTY:sorrel,COMPILE_DEFINITIONS>)
  target_link_libraries(sorrel-${name} PRIVATE m)
endfunction()

# It shares a folder with the library that uses it. The shim stays plain, since LLVM's headers
# behave otherwise under AddressSanitizer than its library does.
function(add_sanitized_worker folder reports)
  get_target_property(own sorrel-compiler SOURCES)
  get_target_property(abi sorrel-abi SOURCES)
  get_target_property(libraries sorrel-compiler LINK_LIBRARIES)
  list(FILTER own INCLUDE REGEX "\\.c$")
  list(REMOVE_ITEM libraries sorrel-abi)
  foreach(source IN LISTS own)
    get_property(macros SOURCE ${source} TARGET_DIRECTORY sorrel-compiler PROPERTY COMPILE_DEFINITIONS)
    set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS ${macros})
  endforeach()

  set(worker sorrel-compiler-sanitized)
  add_executable(${worker} ${own} ${abi} sanitizers/worker/leaks.c
    $<FILTER:$<TARGET_OBJECTS:sorrel-compiler>,INCLUDE,shim>)
  sanitize(${worker} asan)
  target_compile_definitions(${worker} PRIVATE $<TARGET_PROPERTY:sorrel-compiler,COMPILE_DEFINITIONS>)
  target_link_libraries(${worker} PRIVATE ${libraries} stdc++)
  # As shared libraries, the two runtimes would not both write to the files of reports.
  target_link_options(${worker} PRIVATE -static-libasan -static-libubsan LINKER:--wrap=job_new)
  set_target_properties(${worker} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
  set_target_properties(sorrel-asan PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder})
  add_dependencies(sorrel-asan ${worker})
  configure_file(sanitizers/worker/launcher.in ${folder}/sorrel-compiler @ONLY)

  add_test(NAME worker.asan-setup COMMAND sh -c [[rm -rf "$0" && mkdir "$0"]] ${reports})
  add_test(NAME worker.asan-reports COMMAND sh -c [[! grep -r '' "$0"]] ${reports})
  set_tests_properties(worker.asan-setup PROPERTIES FIXTURES_SETUP asan)
  set_tests_properties(worker.asan-reports PROPERTIES FIXTURES_CLEANUP asan)
endfunction()

# Has CTest run a command on the library of that name, with the variables in `environment`.
function(add_sanitized_run name test environment)
  add_test(NAME ${test} COMMAND ${ARGN})
  set_tests_properties(${test} PROPERTIES TIMEOUT 1200 FIXTURES_REQUIRED ${name} ENVIRONMENT
    "SORREL_TEST_LIBRARY=$<TARGET_FILE:sorrel-${name}>;SORREL_THREADS=4;${environment}")
endfunction()

# Builds test-PROGRAM again with the library's flags.
function(add_sanitized_test name program)
  set(test ${program}.${name})
  get_target_property(folder test-${program} SOURCE_DIR)
  get_target_property(sources test-${program} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  add_executable(test-${test} ${sources})
  add_dependencies(test-${test} sorrel-${name})
  sanitize(test-${test} ${name})
  target_compile_definitions(test-${test} PRIVATE TEST_SOURCE_DIR="${folder}")
  target_link_libraries(test-${test} PRIVATE test-support sorrel-abi)
  add_sanitized_run(${name} ${test} "" test-${test})
endfunction()

function(add_sanitized_tests)
  add_sanitized_library(asan)
  add_sanitized_library(tsan)
  set(folder ${PROJECT_BINARY_DIR}/asan)
  add_sanitized_worker(${folder} ${folder}/reports)
  foreach(program api stress checked program-binary program-devices program-link program-parsers
      program-printf)
    add_sanitized_test(asan ${program})
  endforeach()
  foreach(program api stress checked)
    add_sanitized_test(tsan ${program})
  endforeach()

  # These are about the worker, so the plain programs run on a copy of the plain library beside it.
  add_custom_target(plain-library-for-asan ALL DEPENDS sorrel sorrel-compiler-sanitized
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:sorrel> ${folder})
  set(plain SORREL_TEST_LIBRARY=${folder}/libsorrel.so)
  add_sanitized_run(asan program-build.asan ${plain} test-program-build)
  add_sanitized_run(asan spirv.asan ${plain} test-spirv)
  add_sanitized_run(asan vectoriser.asan "${plain};SORREL_TIER=tuned" test-vectoriser)
endfunction()

cmake_language(DEFER DIRECTORY .. CALL add_sanitized_tests)
