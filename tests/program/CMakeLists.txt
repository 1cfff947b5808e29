foreach(name build link binary devices cache worker limits printf command)
  sorrel_add_test(program-${name} SOURCES ${name}.c common.c LIBRARIES sorrel-abi)
endforeach()
sorrel_add_test(program-guest EACH_TIER SOURCES guest.c common.c)

set(core ${PROJECT_SOURCE_DIR}/src/core)
set(loader ${core}/compile/loader.c ${core}/compile/imports.c)
sorrel_add_test(program-parsers LIBRARIES sorrel-abi
  SOURCES parsers.c common.c ${core}/commands/printf.c ${loader})

add_library(test-loaded OBJECT loaded.c)
target_compile_options(test-loaded PRIVATE -fno-sanitize=all)
sorrel_add_test(program-loader LIBRARIES sorrel-abi SOURCES loader.c ${loader})
target_compile_definitions(test-program-loader PRIVATE OBJECT_PATH="$<TARGET_OBJECTS:test-loaded>")
add_dependencies(test-program-loader test-loaded)
