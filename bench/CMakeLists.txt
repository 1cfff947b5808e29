file(GLOB sources CONFIGURE_DEPENDS *.c calls/*.c)
add_executable(sorrel-bench ${sources})
target_include_directories(sorrel-bench PRIVATE .)
target_compile_definitions(sorrel-bench PRIVATE
  KERNEL_DIR="${CMAKE_CURRENT_SOURCE_DIR}/kernels" CLANG="${LLVM_ROOT}/bin/clang")
pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-2.0)
target_link_libraries(sorrel-bench PRIVATE PkgConfig::GIO OpenCL m)
