file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(generate-cases ${sources})
target_link_libraries(generate-cases PRIVATE PkgConfig::GLIB)

string(JOIN " " isas ${processor_isas})
file(WRITE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/isas ${isas})

add_test(NAME generated COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run 1 20)
set_tests_properties(generated PROPERTIES ENVIRONMENT BUILD=${PROJECT_BINARY_DIR})
