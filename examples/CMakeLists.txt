add_library(example-setup OBJECT setup.c)
target_link_libraries(example-setup PUBLIC OpenCL::OpenCL)

add_executable(example-matrix-product matrix_product.c)
target_link_libraries(example-matrix-product PRIVATE example-setup)

# `make demo-mpi` and `make test` install Open MPI; the other goals do without.
pkg_check_modules(MPI QUIET IMPORTED_TARGET mpi-c)
if(MPI_FOUND AND NOT CMAKE_CROSSCOMPILING)
  add_executable(example-halo-exchange halo_exchange.c)
  target_link_libraries(example-halo-exchange PRIVATE example-setup PkgConfig::MPI)
endif()
