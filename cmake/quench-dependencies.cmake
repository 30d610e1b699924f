# Finds what the library links. Our build and the installed package both include this.
# Afterwards quench_MISSING is empty, or says what to install, and QUENCH_SOLVER is PicoSAT or empty.

set(quench_MISSING "")

# Makes the imported target quench::NAME.
function(quench_find_library name header package)
  find_path(QUENCH_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  find_library(QUENCH_${name}_LIBRARY ${name})
  mark_as_advanced(QUENCH_${name}_INCLUDE_DIR QUENCH_${name}_LIBRARY)
  if(NOT QUENCH_${name}_INCLUDE_DIR OR NOT QUENCH_${name}_LIBRARY)
    set(quench_MISSING "${quench_MISSING} ${package}" PARENT_SCOPE)
  elseif(NOT TARGET quench::${name})
    add_library(quench::${name} UNKNOWN IMPORTED)
    set_target_properties(quench::${name} PROPERTIES
      IMPORTED_LOCATION "${QUENCH_${name}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${QUENCH_${name}_INCLUDE_DIR}")
  endif()
endfunction()

find_package(Threads REQUIRED)
find_package(GSL QUIET)
if(NOT GSL_FOUND)
  string(APPEND quench_MISSING " libgsl-dev")
endif()
quench_find_library(yaml yaml.h libyaml-dev)
quench_find_library(jansson jansson.h libjansson-dev)
set(QUENCH_SOLVER "")
if(QUENCH_WITH_PICOSAT)
  set(missing_otherwise "${quench_MISSING}")
  quench_find_library(picosat picosat.h picosat)
  set(quench_MISSING "${missing_otherwise}")
  if(TARGET quench::picosat)
    set(QUENCH_SOLVER ${QUENCH_picosat_LIBRARY})
  else()
    message(STATUS "PicoSAT was not found, so QN_FORALL_DESCRIBED will not work")
  endif()
endif()

if(quench_MISSING)
  string(PREPEND quench_MISSING "Quench needs these packages (by their names in Debian):")
endif()
