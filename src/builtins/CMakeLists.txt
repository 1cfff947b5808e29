# Each OpenCL C file becomes bitcode, and the packer turns all of it into one indexed library.
find_program(CLANG clang-22 REQUIRED)

# Optimised, but left scalar, without tables and with loops rolled: widening comes later.
set(options -x cl -cl-std=CL3.0 -target spir64 -cl-no-stdinc -I${PROJECT_SOURCE_DIR}/src
  -O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-jump-tables -fno-ident
  -fno-strict-aliasing -fomit-frame-pointer -ffp-contract=off -cl-fp32-correctly-rounded-divide-sqrt
  -Wall -Wextra -Wshadow -Wno-unused-parameter -Werror)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cl)
foreach(source ${sources})
  string(REPLACE / - name ${source})
  add_custom_command(OUTPUT ${name}.bc
    COMMAND ${CLANG} ${options} -MD -MF ${name}.d -emit-llvm
      -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${CMAKE_CURRENT_BINARY_DIR}/${name}.bc
    DEPENDS ${source} DEPFILE ${name}.d COMMENT "Building built-ins ${source}" VERBATIM)
  list(APPEND modules ${name}.bc)
endforeach()

add_custom_target(sorrel-builtins-bitcode DEPENDS ${modules})
