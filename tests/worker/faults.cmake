# Builds faults.c with gcc and clang, with sanitizers and without. A library that has a sanitizer of
# its own links only with the compiler and the flags that built it.

if(CMAKE_C_FLAGS MATCHES "-fsanitize=")
  set(fault_builds own)
else()
  set(fault_builds gcc gcc-sanitized clang clang-sanitized)
endif()

foreach(build IN LISTS fault_builds)
  string(REGEX REPLACE "-.*" "" compiler ${build})
  set(flags "")
  if(build STREQUAL "own")
    set(build own-sanitized)
    set(compiler ${c_command})
    set(QUENCH_${build}_COMPILER ${compiler}) # which is written only after this has run
    separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
  elseif(build MATCHES "sanitized")
    set(flags -fsanitize=address,undefined)
  endif()
  find_program(QUENCH_${build}_COMPILER ${compiler})
  if(NOT QUENCH_${build}_COMPILER)
    message(STATUS "The fault suite is not built with ${compiler}, which was not found")
    continue()
  endif()
  set(program ${CMAKE_CURRENT_BINARY_DIR}/faults-${build})
  add_custom_command(OUTPUT ${program} DEPENDS worker/faults.c quench quench_main
    COMMAND ${compiler} -O2 -g ${flags} -I${PROJECT_SOURCE_DIR}/include
      ${CMAKE_CURRENT_SOURCE_DIR}/worker/faults.c ${user_libraries} -o ${program})
  target_sources(test_worker_faults PRIVATE ${program})
  string(APPEND fault_paths "\"${program}\",")
endforeach()
target_compile_definitions(test_worker_faults PRIVATE FAULTS=${fault_paths})
set_tests_properties(worker/faults PROPERTIES COST 100)
