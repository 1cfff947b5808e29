# Run by CPack on the installed tree, before it is packed.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
set(doc ${usr}/share/doc/sorrel)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# gdb finds kernels through two private symbols of the library.
file(GLOB_RECURSE binaries ${usr}/lib/sorrel/* ${usr}/lib/libsorrel-query.so.*.*)
list(FILTER binaries EXCLUDE REGEX "\\.icd$")
run(${CPACK_SORREL_STRIP} --strip-unneeded --remove-section=.comment
  --keep-symbol=__jit_debug_descriptor --keep-symbol=__jit_debug_register_code ${binaries})

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "sorrel (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * CHANGELOG.md lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
run(gzip --best --no-name ${doc}/changelog ${usr}/share/man/man1/sorrel.1)
file(RENAME ${doc}/LICENSE ${doc}/copyright)
run(install -D --mode=644 ${CMAKE_CURRENT_LIST_DIR}/lintian-overrides
  ${usr}/share/lintian/overrides/sorrel)
run(chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}) # Whatever the builder's umask.
