find_library(LIBCLANG clang PATHS ${LLVM_ROOT}/lib NO_DEFAULT_PATH REQUIRED)
# It calls into the compiler, so it takes all of the worker but its main function.
get_target_property(worker_libraries sorrel-compiler LINK_LIBRARIES)
sorrel_add_test(builtins-coverage
  SOURCES coverage.c $<FILTER:$<TARGET_OBJECTS:sorrel-compiler>,EXCLUDE,/main.c.o$>
  LIBRARIES ${LIBCLANG} ${worker_libraries} stdc++)
target_compile_definitions(test-builtins-coverage PRIVATE
  CLANG_HEADERS="${LLVM_ROOT}/lib/clang/22/include")

sorrel_add_test(builtins EACH_ISA
  SOURCES evaluate.c conversions.c groups.c images.c integers.c memory.c vectors.c)
# The host's conversions run under each rounding mode.
set_source_files_properties(conversions.c PROPERTIES COMPILE_OPTIONS -frounding-math)
