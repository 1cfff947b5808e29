# `make package`: CPack installs under /usr, finish.cmake adds what Debian's policy asks for, and
# dpkg-shlibdeps finds the dependencies.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sorrel)
set(CPACK_PACKAGE_CONTACT "The Sorrel authors <sorrel@packages.invalid>" CACHE STRING
  "The maintainer that the package names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "OpenCL platform for CPUs and NVIDIA GPUs")
set(CPACK_PACKAGE_DESCRIPTION "\
An installable client driver (ICD) for OpenCL 3.1. It runs kernels in the
vector units of all cores, or on an NVIDIA GPU if there is a driver for one.

With it come the sorrel command, and a library that asks any OpenCL platform
about itself.")

set(CPACK_SET_DESTDIR ON) # The .icd file lies outside the prefix.
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish.cmake)
set(CPACK_SORREL_STRIP ${CMAKE_STRIP})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_PROVIDES opencl-icd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles shlibs triggers)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_LIST_DIR}/)

include(CPack)
