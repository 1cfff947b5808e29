add_executable(example-matrix-product matrix_product.c)
target_link_libraries(example-matrix-product PRIVATE OpenCL)
