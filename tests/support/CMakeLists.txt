file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(test-support STATIC ${sources})
target_include_directories(test-support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test-support PUBLIC BUILD_DIR="${PROJECT_BINARY_DIR}"
  CL_USE_DEPRECATED_OPENCL_1_0_APIS CL_USE_DEPRECATED_OPENCL_1_1_APIS
  CL_USE_DEPRECATED_OPENCL_1_2_APIS CL_USE_DEPRECATED_OPENCL_2_2_APIS)
target_link_libraries(test-support PUBLIC PkgConfig::CMOCKA PkgConfig::GLIB OpenCL m)
target_link_options(test-support INTERFACE LINKER:--wrap=clCreateKernel)
