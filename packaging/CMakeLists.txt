# What `make install` puts where. The query library has its own rules, in src/query.
include(GNUInstallDirs)

# The three find each other by lying in one folder, so the tree can be moved.
set(home ${CMAKE_INSTALL_LIBDIR}/sorrel)
set(programs sorrel sorrel-compiler sorrel-cli example-matrix-product)
install(TARGETS ${programs} DESTINATION ${home})

# What `make` builds: all that is installed, and no test or benchmark.
add_custom_target(product)
add_dependencies(product ${programs} sorrel-query)

file(RELATIVE_PATH command /${CMAKE_INSTALL_BINDIR} /${home}/sorrel)
file(CREATE_LINK ${command} ${CMAKE_CURRENT_BINARY_DIR}/sorrel SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sorrel TYPE BIN)

install(CODE "set(home ${home})")
install(SCRIPT write-icd.cmake)

install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/sorrel)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/sorrel PATTERN CMakeLists.txt EXCLUDE)

# The man page comes from running the command, which a build for another processor cannot do.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT sorrel.1
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/write-man-page $<TARGET_FILE:sorrel-cli> sorrel.1
    DEPENDS write-man-page sorrel-cli sorrel-compiler VERBATIM)
  add_custom_target(man-page ALL DEPENDS sorrel.1)
  add_dependencies(product man-page)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sorrel.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

include(debian/package.cmake)
