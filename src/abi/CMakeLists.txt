file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sorrel-abi STATIC ${sources})
target_compile_definitions(sorrel-abi PUBLIC SORREL_VERSION="${PROJECT_VERSION}")
