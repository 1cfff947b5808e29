foreach(level IN ITEMS 0 2)
  add_custom_command(OUTPUT clang-O${level}.spv DEPENDS cases/clang.cl
    COMMAND ${LLVM_ROOT}/bin/clang -target spirv64 -cl-std=CL3.0 -O${level}
      -c ${CMAKE_CURRENT_SOURCE_DIR}/cases/clang.cl -o clang-O${level}.spv)
endforeach()

sorrel_add_test(spirv EACH_TIER LIBRARIES SPIRV-Tools-static)
target_sources(test-spirv PRIVATE clang-O0.spv clang-O2.spv)
