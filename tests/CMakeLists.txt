# `make test` installs cmocka; the goals that only build Sorrel do without.
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  return()
endif()

set(isas_of_x86_64 sse2 avx2 avx512 avx512vbmi)
set(isas_of_aarch64 neon)
set(processor_isas ${isas_of_${CMAKE_SYSTEM_PROCESSOR}})

# sorrel_add_test(NAME [EACH_TIER] [EACH_ISA] [SOURCES ...] [LIBRARIES ...] [ARGUMENTS ...])
#
# Builds the cmocka program test-NAME from SOURCES (by default every C file of the calling folder)
# and tests/support, and has CTest run it: once, or once for each SORREL_TIER, each SORREL_ISA, or
# each pair of the two. The program sees its source folder as the string TEST_SOURCE_DIR.
function(sorrel_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "EACH_TIER;EACH_ISA" "" "SOURCES;LIBRARIES;ARGUMENTS")
  if(NOT test_SOURCES)
    file(GLOB test_SOURCES CONFIGURE_DEPENDS *.c)
  endif()
  add_executable(test-${name} ${test_SOURCES})
  target_link_libraries(test-${name} PRIVATE test-support ${test_LIBRARIES})
  target_compile_definitions(test-${name} PRIVATE TEST_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

  set(tiers default)
  set(isas default)
  if(test_EACH_TIER)
    set(tiers one-lane quick tuned)
  endif()
  if(test_EACH_ISA)
    set(isas ${processor_isas})
  endif()
  foreach(tier IN LISTS tiers)
    foreach(isa IN LISTS isas)
      string(REPLACE ".default" "" run "${name}.${tier}.${isa}")
      set(environment SORREL_TIER=${tier} SORREL_ISA=${isa})
      list(FILTER environment EXCLUDE REGEX "=default$")
      add_test(NAME ${run} COMMAND test-${name} ${test_ARGUMENTS})
      set_tests_properties(${run} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
    endforeach()
  endforeach()
endfunction()

find_package(Python3 3.11 REQUIRED)

# sorrel_add_python_test(NAME MODULE [VARIABLE=VALUE ...])
#
# Has CTest run a unittest module of the calling folder, which may import tests/support/programs.py.
function(sorrel_add_python_test name module)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set(environment SORREL_BUILD_DIR=${PROJECT_BINARY_DIR}
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endfunction()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
