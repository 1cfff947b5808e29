sorrel_add_test(math EACH_ISA)
# Rows of the table of functions leave out the flags that they do not set.
target_compile_options(test-math PRIVATE -Wno-missing-field-initializers)
