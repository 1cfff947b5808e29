set(LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where LLVM and Clang 22 are installed")
find_library(LLVM_LIBRARY LLVM PATHS ${LLVM_ROOT}/lib NO_DEFAULT_PATH REQUIRED)
find_library(CLANG_LIBRARY clang-cpp PATHS ${LLVM_ROOT}/lib NO_DEFAULT_PATH REQUIRED)

find_package(SPIRV-Tools REQUIRED GLOBAL)

add_library(llvm INTERFACE IMPORTED GLOBAL)
target_include_directories(llvm INTERFACE ${LLVM_ROOT}/include)
target_link_libraries(llvm INTERFACE ${LLVM_LIBRARY})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(sorrel-compiler ${sources})
target_link_libraries(sorrel-compiler PRIVATE
  sorrel-abi sorrel-builtins llvm ${CLANG_LIBRARY} SPIRV-Tools-static sorrel-terminal m)
# Debian's LLVM needs no search path. One that installing had to rewrite would be padded with an
# empty entry, which stands for the application's working directory.
set_target_properties(sorrel-compiler PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
if(NOT LLVM_ROOT STREQUAL /usr/lib/llvm-22)
  set_target_properties(sorrel-compiler PROPERTIES INSTALL_RPATH ${LLVM_ROOT}/lib)
endif()
# The build id keys the cache.
target_link_options(sorrel-compiler PRIVATE LINKER:--build-id)
set_source_files_properties(shim.cpp PROPERTIES COMPILE_OPTIONS "-fno-exceptions;-g1")

set(base_header ${LLVM_ROOT}/lib/clang/22/include/opencl-c-base.h)
set_source_files_properties(frontend/files.c PROPERTIES
  COMPILE_DEFINITIONS BASE_HEADER_PATH="${base_header}" OBJECT_DEPENDS ${base_header})
