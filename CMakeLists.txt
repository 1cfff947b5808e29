cmake_minimum_required(VERSION 3.25)
project(Sorrel VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE CL_TARGET_OPENCL_VERSION=300)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wcast-qual
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
include_directories(src)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)

enable_testing()

add_subdirectory(src/abi)
add_subdirectory(src/terminal)
add_subdirectory(src/builtins)
add_subdirectory(src/compiler)
add_subdirectory(src/api)
add_subdirectory(src/query)
add_subdirectory(src/cli)
add_subdirectory(examples)
add_subdirectory(packaging)
add_subdirectory(bench)
add_subdirectory(tests)
