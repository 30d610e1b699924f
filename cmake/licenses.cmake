# Installs our license, and those of the libraries that own-libraries.cmake builds into ours. Their
# texts come from the packages that gave the archives, or from QUENCH_<name>_LICENSE.

# The further arguments are the names of the library's package. Debian keeps its license in
# share/doc, and Fedora, Arch and Alpine in share/licenses.
function(quench_install_license name library)
  file(REAL_PATH ${library} library)
  string(REGEX REPLACE "/lib[0-9]*/.*" "" prefix ${library})
  list(TRANSFORM ARGN PREPEND ${prefix}/share/doc/ OUTPUT_VARIABLE in_doc)
  list(TRANSFORM ARGN PREPEND ${prefix}/share/licenses/ OUTPUT_VARIABLE in_licenses)
  find_file(QUENCH_${name}_LICENSE NAMES copyright COPYING LICENSE License PATHS ${in_doc} ${in_licenses}
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "The file that has the license of ${name}")
  mark_as_advanced(QUENCH_${name}_LICENSE)
  set(file "${QUENCH_${name}_LICENSE}")
  if(NOT EXISTS "${file}")
    # Only a copy that is handed on needs it, so the build goes ahead.
    install(CODE "message(FATAL_ERROR [[Quench contains parts of ${name}, whose license was not found. \
Configure with -DQUENCH_${name}_LICENSE=FILE, and install again.]])")
    return()
  endif()

  # Debian's file only points to the text of a license that many packages have.
  file(READ "${file}" text)
  string(REGEX MATCHALL "/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${text}")
  set(files "${file}")
  foreach(path IN LISTS common)
    find_file(found_${path} ${path} PATHS ${prefix} /usr NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    list(APPEND files ${found_${path}})
  endforeach()
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME file_name)
    file(REAL_PATH "${file}" file)
    install(FILES "${file}" DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses/${name} RENAME ${file_name})
  endforeach()
endfunction()

if(own_object)
  quench_install_license(gsl ${GSL_LIBRARY} libgsl-dev gsl)
  quench_install_license(yaml ${QUENCH_yaml_LIBRARY} libyaml-dev libyaml yaml)
  quench_install_license(jansson ${QUENCH_jansson_LIBRARY} libjansson-dev jansson)
  if(QUENCH_SOLVER)
    quench_install_license(picosat ${QUENCH_SOLVER} picosat picosat-libs)
  endif()
endif()
install(FILES LICENSE TYPE DOC)
