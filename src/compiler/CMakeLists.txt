set(LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where LLVM and Clang 22 are installed")
find_library(LLVM_LIBRARY LLVM PATHS ${LLVM_ROOT}/lib NO_DEFAULT_PATH REQUIRED)
find_library(CLANG_LIBRARY clang-cpp PATHS ${LLVM_ROOT}/lib NO_DEFAULT_PATH REQUIRED)

add_library(llvm INTERFACE IMPORTED GLOBAL)
target_include_directories(llvm INTERFACE ${LLVM_ROOT}/include)
target_link_libraries(llvm INTERFACE ${LLVM_LIBRARY})
