# Everything that is installed finds the rest by relative paths, so a prefix can be chosen late or
# moved.

include(CMakePackageConfigHelpers)

# This comes first, so that nothing is installed if a license is missing.
include(${CMAKE_CURRENT_LIST_DIR}/licenses.cmake)

install(TARGETS quench quench_main quench_harness quench_command quench_stubs quench_shared_stubs ${hooks_target}
  EXPORT quench-targets)
install(EXPORT quench-targets NAMESPACE quench:: DESTINATION ${package_dir})
install(DIRECTORY include/quench TYPE INCLUDE)
install(FILES command/quench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES command/quench.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME quench)
install(FILES command/quench.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _quench)
install(DIRECTORY configs command/speakers DESTINATION ${CMAKE_INSTALL_DATADIR}/quench)

set(links_libraries OFF)
if(NOT own_object AND NOT BUILD_SHARED_LIBS)
  set(links_libraries ON)
endif()

# A program written against one release works with every later one.
write_basic_package_version_file(quench-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/quench-config.cmake.in quench-config.cmake @ONLY)
install(FILES
  cmake/quench-add-tests.cmake
  ${PROJECT_BINARY_DIR}/quench-config.cmake
  cmake/quench-dependencies.cmake
  cmake/quench-functions.cmake
  cmake/quench-hooks.list
  ${PROJECT_BINARY_DIR}/quench-config-version.cmake
  DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_requires "")
set(pc_extra "")
if(BUILD_SHARED_LIBS)
  set(pc_extra " -lquench-hooks")
elseif(links_libraries)
  set(pc_requires "gsl yaml-0.1 jansson")
  if(QUENCH_SOLVER)
    set(pc_extra " -lpicosat") # which has no file for pkg-config
  endif()
endif()
foreach(name quench quench-main quench-harness)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
