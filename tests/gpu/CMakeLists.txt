# add_gpu_test(NAME PROGRAM [VARIABLE=VALUE ...]): runs test-PROGRAM on the GPU, or is skipped.
function(add_gpu_test name program)
  add_test(NAME gpu.${name} COMMAND test-${program})
  set(environment SORREL_DEVICES=gpu,cpu ${ARGN})
  set_tests_properties(gpu.${name} PROPERTIES
    ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test-gpu ${sources})
target_link_libraries(test-gpu PRIVATE test-support)
target_compile_definitions(test-gpu PRIVATE TEST_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

# It takes all the GPU's memory for a moment.
add_gpu_test(own gpu SORREL_TIER=tuned)
set_tests_properties(gpu.own PROPERTIES RUN_SERIAL ON)
add_test(NAME gpu.exit COMMAND test-gpu exit)
set_tests_properties(gpu.exit PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
foreach(program api builtins math program-link program-printf)
  add_gpu_test(${program} ${program})
endforeach()
foreach(tier quick tuned)
  add_gpu_test(spirv.${tier} spirv SORREL_TIER=${tier})
  add_gpu_test(vectoriser.${tier} vectoriser SORREL_TIER=${tier})
endforeach()

# These need no GPU.
set(assemble ${CMAKE_CURRENT_SOURCE_DIR}/assemble $<TARGET_FILE:sorrel-cli>)
file(GLOB files CONFIGURE_DEPENDS *.cl ../vectoriser/*.cl ${PROJECT_SOURCE_DIR}/bench/*/*.cl)
list(FILTER files EXCLUDE REGEX reference_builtins)
add_test(NAME ptx.files COMMAND ${assemble} ${files})
foreach(program api builtins checked math program-binary program-build program-guest program-link
    program-printf spirv stress tools vectoriser)
  add_test(NAME ptx.${program} COMMAND ${assemble} --programs-of $<TARGET_FILE:test-${program}>)
endforeach()
add_test(NAME ptx.generated COMMAND ${assemble}
  --programs-of ${PROJECT_SOURCE_DIR}/tests/generated/run 1 20)
set_tests_properties(ptx.generated PROPERTIES
  ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};TIERS=quick")

add_test(NAME ptx.scopes COMMAND sorrel-cli build ${CMAKE_CURRENT_SOURCE_DIR}/kernels.cl
  -cl-std=CL3.0 -cl-nv-inline-ptx --kernel pass_message --isa sm_90 --assembly)
set_tests_properties(ptx.scopes PROPERTIES
  PASS_REGULAR_EXPRESSION "release.cta.*acquire.cta.*fence.sc.gpu")

add_test(NAME ptx.circle
  COMMAND sorrel-cli build ${CMAKE_CURRENT_SOURCE_DIR}/refused/circle.cl --isa sm_90)
set_tests_properties(ptx.circle PROPERTIES PASS_REGULAR_EXPRESSION "point in a circle")
