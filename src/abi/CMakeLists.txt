set(processor ${CMAKE_CURRENT_SOURCE_DIR}/processor/${CMAKE_SYSTEM_PROCESSOR}.c)
if(NOT EXISTS ${processor})
  message(FATAL_ERROR "Sorrel runs on x86_64 and aarch64, not on ${CMAKE_SYSTEM_PROCESSOR}")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sorrel-abi STATIC ${sources} ${processor})
target_compile_definitions(sorrel-abi PUBLIC SORREL_VERSION="${PROJECT_VERSION}"
  SYSTEM_LIBRARIES="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
