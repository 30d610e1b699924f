# The code under test may be, or have the names of, any library that Quench uses. So Quench takes
# what it needs from their static archives, as one object in which the functions that it calls begin
# with qn_own_ and all else is local. It then shares no name, allocator or handler with that code.
#
# Afterwards own_object is that object and own_header renames the calls, or both are empty.

set(own_names "json_.*" "yaml_.*" "picosat_.*"
  "gsl_cdf_(binomial_[PQ]|tdist_[PQ]inv)" "gsl_fit_(linear|wlinear|wmul)" gsl_ran_beta
  "gsl_sort(_long_index)?" "gsl_stats_(mad|max|mean|median|min|minmax|sd)")
# Archives are seldom built to be part of a shared library. Their use of libc's data is all that
# keeps them from it, so engine/platform/streams.c stands in for that.
set(own_streams stdin stdout stderr)

function(quench_make_own_libraries)
  set(archives "")
  foreach(library ${GSL_LIBRARY} ${QUENCH_yaml_LIBRARY} ${QUENCH_jansson_LIBRARY} ${QUENCH_SOLVER})
    cmake_path(REPLACE_EXTENSION library .a)
    if(NOT EXISTS ${library})
      message(WARNING "There is no ${library}, so Quench shares its libraries with the code under test. "
        "Code that has their names, such as another JSON parser, cannot then be tested.")
      return()
    endif()
    list(APPEND archives ${library})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${archives})

  execute_process(COMMAND ${CMAKE_NM} --portability --extern-only --defined-only ${archives}
    OUTPUT_VARIABLE symbols ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[a-zA-Z_0-9]+ T " names "${symbols}")
  list(TRANSFORM names REPLACE " T " "")
  list(JOIN own_names "|" wanted)
  list(FILTER names INCLUDE REGEX "^(${wanted})$")

  set(folder ${PROJECT_BINARY_DIR}/own)
  foreach(name IN LISTS names own_streams)
    string(APPEND references "__asm__(\".globl ${name}\\n.hidden ${name}\");\n")
    string(APPEND renames "${name} qn_own_${name}\n")
  endforeach()
  list(TRANSFORM names REPLACE ".+" "#pragma redefine_extname \\0 qn_own_\\0\n")
  list(JOIN names "" pragmas)
  file(CONFIGURE OUTPUT ${folder}/references.c CONTENT "${references}")
  file(CONFIGURE OUTPUT ${folder}/renames.txt CONTENT "${renames}")
  file(CONFIGURE OUTPUT ${folder}/names.h CONTENT "${pragmas}")
  add_custom_command(OUTPUT ${folder}/libraries.o DEPENDS ${archives} ${folder}/references.c
    COMMAND ${c_compiler} -r -nostdlib references.c ${archives} -o joined.o
    COMMAND ${CMAKE_OBJCOPY} --redefine-syms=renames.txt joined.o renamed.o
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=qn_own_* renamed.o libraries.o
    WORKING_DIRECTORY ${folder} VERBATIM)
  set(own_object ${folder}/libraries.o PARENT_SCOPE)
  set(own_header ${folder}/names.h PARENT_SCOPE)
endfunction()

set(own_object "")
set(own_header "")
quench_make_own_libraries()
