# Real programs, unmodified. They find Sorrel alone, and keep their caches in the build folder.
function(add_client_test name)
  add_test(NAME clients.${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(clients.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT_MODIFICATION
    "OCL_ICD_VENDORS=set:${PROJECT_BINARY_DIR}/;OCL_ICD_FILENAMES=unset:;\
XDG_CACHE_HOME=set:${CMAKE_CURRENT_BINARY_DIR}/cache")
endfunction()

add_client_test(demo example-matrix-product)
set_tests_properties(clients.demo PROPERTIES PASS_REGULAR_EXPRESSION "^Sorrel on .*elements right")

add_client_test(clinfo ./clinfo-is-clean)

# Debian's packages are for Debian's Python, whichever comes first in PATH.
add_client_test(pyopencl /usr/bin/python3 -B pyopencl_arrays.py)
