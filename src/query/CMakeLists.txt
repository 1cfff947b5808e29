include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
find_package(OpenCL REQUIRED GLOBAL)

# The command takes the objects, so that it runs wherever it is copied.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sorrel-query-objects OBJECT ${sources})
target_link_libraries(sorrel-query-objects PUBLIC OpenCL::OpenCL)

add_library(sorrel-query SHARED $<TARGET_OBJECTS:sorrel-query-objects>)
target_link_libraries(sorrel-query PUBLIC OpenCL::OpenCL)
set_target_properties(sorrel-query PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} EXPORT_NAME Query)

# The installed header is one file, with the table in place of its #include.
file(READ sorrel-query.h header)
file(READ properties.def table)
string(REPLACE "#include \"properties.def\"\n" "${table}" header "${header}")
file(CONFIGURE OUTPUT include/sorrel-query.h CONTENT "@header@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sorrel-query.h properties.def)

set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkgconfig_to_prefix /${pkgconfig_folder} /)
configure_file(sorrel-query.pc.in sorrel-query.pc @ONLY)
write_basic_package_version_file(SorrelQueryConfigVersion.cmake COMPATIBILITY SameMajorVersion)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/SorrelQuery)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME query)
install(TARGETS sorrel-query EXPORT SorrelQueryTargets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT SorrelQueryTargets NAMESPACE Sorrel:: DESTINATION ${package_folder})
install(FILES SorrelQueryConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/SorrelQueryConfigVersion.cmake
  DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/include/sorrel-query.h TYPE INCLUDE)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sorrel-query.pc DESTINATION ${pkgconfig_folder})
