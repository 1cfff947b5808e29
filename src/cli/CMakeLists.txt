file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(sorrel-cli ${sources})
set_target_properties(sorrel-cli PROPERTIES OUTPUT_NAME sorrel)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
target_link_libraries(sorrel-cli PRIVATE sorrel-query-objects PkgConfig::JANSSON sorrel-abi
  sorrel-terminal)
