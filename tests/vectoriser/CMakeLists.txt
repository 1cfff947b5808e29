find_program(CLANG clang-22 REQUIRED)

sorrel_add_test(vectoriser EACH_TIER EACH_ISA)
target_compile_definitions(test-vectoriser PRIVATE CLANG="${CLANG}")
# Kernels compiled for the host call back into the program.
set_target_properties(test-vectoriser PROPERTIES ENABLE_EXPORTS ON)

add_test(NAME vectoriser.same-bits WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND ./same-bits $<TARGET_FILE:test-vectoriser> inexact.cl)

add_test(NAME vectoriser.reports WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND ./check-reports $<TARGET_FILE:sorrel-cli> reports.cl)
