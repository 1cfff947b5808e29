file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(sorrel-bench ${sources})
target_compile_definitions(sorrel-bench PRIVATE KERNEL_DIR="${CMAKE_CURRENT_SOURCE_DIR}/kernels")
target_link_libraries(sorrel-bench PRIVATE PkgConfig::GLIB OpenCL m)
