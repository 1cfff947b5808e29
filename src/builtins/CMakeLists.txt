# Each OpenCL C file becomes bitcode, and the packer turns all of it into one indexed library.
find_program(CLANG clang-22 REQUIRED)

# Optimised, but left scalar, without tables and with loops rolled: widening comes later.
set(options -x cl -cl-std=CL3.0 -target spir64 -cl-no-stdinc -I${PROJECT_SOURCE_DIR}/src
  -O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-jump-tables -fno-ident
  -fno-strict-aliasing -fomit-frame-pointer -ffp-contract=off -cl-fp32-correctly-rounded-divide-sqrt
  -Wall -Wextra -Wshadow -Wno-unused-parameter -Wno-pass-failed -Werror)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cl)
foreach(source ${sources})
  string(REPLACE / - name ${source})
  add_custom_command(OUTPUT ${name}.bc
    COMMAND ${CLANG} ${options} -MD -MF ${name}.d -emit-llvm
      -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${CMAKE_CURRENT_BINARY_DIR}/${name}.bc
    DEPENDS ${source} DEPFILE ${name}.d COMMENT "Building built-ins ${source}" VERBATIM)
  list(APPEND modules ${name}.bc)
endforeach()

add_executable(sorrel-pack-builtins pack.c)
target_link_libraries(sorrel-pack-builtins PRIVATE llvm PkgConfig::GLIB)
set_target_properties(sorrel-pack-builtins PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(library ${CMAKE_CURRENT_BINARY_DIR}/library.bin)
add_custom_command(OUTPUT ${library} COMMAND sorrel-pack-builtins ${library} ${modules}
  DEPENDS sorrel-pack-builtins ${modules} COMMENT "Packing the built-ins" VERBATIM)

# It is the same for every processor, so a cross-build can take it from a native one.
set(SORREL_BUILTINS ${library} CACHE FILEPATH "The packed built-ins")

add_library(sorrel-builtins STATIC library.c)
set_source_files_properties(library.c PROPERTIES
  COMPILE_DEFINITIONS LIBRARY_PATH="${SORREL_BUILTINS}" OBJECT_DEPENDS ${SORREL_BUILTINS})
