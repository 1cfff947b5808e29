find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ../core/*.c ../cpu/*.c ../cuda/*.c)
add_library(sorrel SHARED ${sources})
target_link_libraries(sorrel PRIVATE sorrel-abi Threads::Threads m)

# -Bsymbolic: the dispatch table must name our entry points, not the loader's of the same names.
# nodelete: dlclose must not unmap code that the pool's threads run.
target_link_options(sorrel PRIVATE LINKER:-Bsymbolic LINKER:-z,nodelete LINKER:-z,defs)

file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/sorrel.icd CONTENT "$<TARGET_FILE:sorrel>\n")
