# Exits with 77 on a machine that has no GPU.
sorrel_add_test(gpu)
set_tests_properties(gpu PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT SORREL_TIER=tuned)

file(GLOB kernels CONFIGURE_DEPENDS ../vectoriser/cases/*.cl ${PROJECT_SOURCE_DIR}/bench/kernels/*.cl)
add_test(NAME ptx COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/assemble ${PROJECT_BINARY_DIR}/sorrel ${kernels})
