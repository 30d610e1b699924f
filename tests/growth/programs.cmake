# The programs of causes_test.c, costs_test.c and kinds_test.c.

function(add_growth_program test macro source)
  string(TOLOWER growth_${macro} name)
  add_executable(${name} growth/${source})
  target_link_libraries(${name} PRIVATE test_settings Threads::Threads)
  target_compile_options(${name} PRIVATE -g ${ARGN})
  target_compile_definitions(${test} PRIVATE ${macro}="$<TARGET_FILE:${name}>")
  add_dependencies(${test} ${name})
endfunction()

add_growth_program(test_growth_causes CAUSES causes_subject.c -fsanitize-coverage=trace-pc)
target_link_libraries(growth_causes PRIVATE quench::main)

add_growth_program(test_growth_costs COUNTED costs_subject.c -fsanitize-coverage=trace-pc)
add_growth_program(test_growth_costs PLAIN costs_subject.c)
foreach(target growth_counted growth_plain)
  target_link_options(${target} PRIVATE LINKER:--wrap=qn_read_signs)
endforeach()

# One subject by two compilers. A library that has a sanitizer of its own links only with the compiler
# and the flags that built it, so there the two differ in their inlining alone.
function(add_rebuilt_causes macro compiler)
  find_program(QUENCH_${compiler}_COMPILER ${compiler})
  if(NOT QUENCH_${compiler}_COMPILER OR CMAKE_C_FLAGS MATCHES "-fsanitize=")
    separate_arguments(compiler UNIX_COMMAND "'${c_command}' ${CMAKE_C_FLAGS}")
  endif()
  string(TOLOWER causes-${macro} name)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(OUTPUT ${program} DEPENDS growth/causes_subject.c quench quench_main
    COMMAND ${compiler} ${ARGN} -g -fsanitize-coverage=trace-pc -I${PROJECT_SOURCE_DIR}/include
      ${CMAKE_CURRENT_SOURCE_DIR}/growth/causes_subject.c ${user_libraries} -pthread -o ${program})
  target_sources(test_growth_causes PRIVATE ${program})
  target_compile_definitions(test_growth_causes PRIVATE ${macro}="${program}")
endfunction()

add_rebuilt_causes(BY_GCC gcc -O1)
add_rebuilt_causes(INLINED clang -O2 -DINLINED)

add_growth_program(test_growth_kinds KINDS kinds_subject.c -fsanitize-coverage=trace-pc,trace-cmp)
target_link_libraries(growth_kinds PRIVATE quench::main)
