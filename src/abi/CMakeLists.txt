file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sorrel-abi STATIC ${sources})
