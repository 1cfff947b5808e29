sorrel_add_test(gpu)
set_tests_properties(gpu PROPERTIES SKIP_RETURN_CODE 77)
