find_program(CLANG clang-22 REQUIRED)

sorrel_add_test(vectoriser EACH_TIER EACH_ISA)
target_compile_definitions(test-vectoriser PRIVATE
  CLANG="${CLANG}" HOST="${CMAKE_SYSTEM_PROCESSOR}-linux-gnu")
# Kernels compiled for the host call back into the program.
set_target_properties(test-vectoriser PROPERTIES ENABLE_EXPORTS ON)

foreach(isa IN LISTS processor_isas)
  add_test(NAME vectoriser.same-bits.${isa} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ./same-bits ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test-vectoriser> inexact.cl)
  set_tests_properties(vectoriser.same-bits.${isa} PROPERTIES ENVIRONMENT SORREL_ISA=${isa})
endforeach()

add_test(NAME vectoriser.reports WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND ./check-reports $<TARGET_FILE:sorrel-cli> reports.cl)
