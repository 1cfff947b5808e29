sorrel_add_test(checked EACH_TIER SOURCES checked.c)
sorrel_add_test(tools SOURCES tools.c)

# No false report. The one file left out has real barrier divergence.
file(GLOB sound_cases CONFIGURE_DEPENDS ../vectoriser/cases/*.cl)
list(FILTER sound_cases EXCLUDE REGEX early_returns)
add_test(NAME checked.sound-kernels COMMAND test-vectoriser ${sound_cases})
set_tests_properties(checked.sound-kernels PROPERTIES
  ENVIRONMENT "SORREL_CHECK=1;SORREL_TIER=tuned" TIMEOUT 600)

# Debug information changes no result.
list(FILTER sound_cases INCLUDE REGEX "barriers|private_memory|types")
add_test(NAME debugged.cases COMMAND test-vectoriser ${sound_cases})
set_tests_properties(debugged.cases PROPERTIES ENVIRONMENT SORREL_TEST_OPTIONS=-g TIMEOUT 600)
