foreach(name build link binary cache worker limits printf command)
  sorrel_add_test(program-${name} SOURCES ${name}.c common.c LIBRARIES sorrel-abi)
endforeach()
sorrel_add_test(program-guest EACH_TIER SOURCES guest.c common.c)

set(core ${PROJECT_SOURCE_DIR}/src/core)
sorrel_add_test(program-parsers LIBRARIES sorrel-abi SOURCES parsers.c common.c ${core}/commands/printf.c
  ${core}/compile/loader.c ${core}/compile/imports.c)
