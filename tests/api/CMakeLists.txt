sorrel_add_test(api)
sorrel_add_test(api-cpuinfo SOURCES cpuinfo/names.c ${PROJECT_SOURCE_DIR}/src/core/cpuinfo.c)

# More workers than cores, and a single one, give the pool's races a chance to show.
foreach(threads 1 7)
  add_test(NAME api.threads-${threads} COMMAND test-api)
  set_tests_properties(api.threads-${threads} PROPERTIES
    ENVIRONMENT SORREL_THREADS=${threads} TIMEOUT 600)
endforeach()

# Sanitizers replace malloc themselves.
if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  sorrel_add_test(api-starved SOURCES starved/main.c)
endif()
