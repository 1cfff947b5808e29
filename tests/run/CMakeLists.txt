add_executable(workload workload.c)
target_link_libraries(workload PRIVATE OpenCL PkgConfig::GLIB)

sorrel_add_python_test(run-process test_process)
sorrel_add_python_test(run-records test_records)
