set(pocl libpocl.so.2)

add_library(fake-driver MODULE fake_driver.c)
set_target_properties(fake-driver PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# Its calls to its own entry points must not bind to the loader's.
target_link_options(fake-driver PRIVATE LINKER:-Bsymbolic)

sorrel_add_test(query-library SOURCES library.c LIBRARIES sorrel-query)
target_compile_definitions(test-query-library PRIVATE FAKE_DRIVER="$<TARGET_FILE:fake-driver>")
add_dependencies(test-query-library fake-driver)

sorrel_add_test(query-rows SOURCES rows.c LIBRARIES sorrel-query)
add_test(NAME query-rows.pocl COMMAND test-query-rows)
set_tests_properties(query-rows.pocl PROPERTIES ENVIRONMENT SORREL_TEST_LIBRARY=${pocl})

foreach(name IN ITEMS drivers options clinfo users)
  sorrel_add_python_test(query-${name} test_${name} FAKE_DRIVER=$<TARGET_FILE:fake-driver>
    PEER_LIBRARY=${pocl} CC=${CMAKE_C_COMPILER} CFLAGS=${CMAKE_C_FLAGS})
endforeach()
