# Run at install time, when the prefix is known. Writes the .icd file twice: where loaders look, and
# beside the library, in `home`, where `sorrel run` finds it without other vendors'.
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
cmake_path(ABSOLUTE_PATH home BASE_DIRECTORY "${prefix}")
string(REGEX REPLACE "^/usr/?$|/$" "" root "${prefix}")

set(icd "$ENV{DESTDIR}${home}/sorrel.icd")
file(WRITE "${icd}" "${home}/libsorrel.so\n")
file(CHMOD "${icd}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${home}/sorrel.icd")

file(REMOVE "$ENV{DESTDIR}${root}/etc/OpenCL/vendors/sorrel.icd") # It may look up to date.
file(INSTALL "${icd}" DESTINATION "${root}/etc/OpenCL/vendors")
