# Builds harness.c in each way that its users may. A library that has a sanitizer of its own links
# only with the compiler and the flags that built it.

set(harness_libraries ${user_libraries})
list(POP_FRONT harness_libraries)
list(PREPEND harness_libraries $<TARGET_FILE:quench_harness>)
separate_arguments(own_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")

function(add_test_harness list name compiler)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/harness-${name})
  add_custom_command(OUTPUT ${program} DEPENDS black_box/harness.c quench quench_harness
    COMMAND ${compiler} -O1 -g -D_GNU_SOURCE ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/black_box/harness.c
      ${harness_libraries} -o ${program})
  target_sources(test_black_box_harness PRIVATE ${program})
  set(${list} "${${list}}\"${program}\"," PARENT_SCOPE)
endfunction()

add_test_harness(plain plain ${c_command} ${own_flags} -DWITH_MUTATOR)
add_test_harness(counted counted ${c_command} ${own_flags} -fsanitize-coverage=trace-pc,trace-cmp)
set(guided ${counted})
find_program(QUENCH_clang_COMPILER clang)
if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
  add_test_harness(guided gcc-asan gcc -fsanitize=address -fsanitize-coverage=trace-pc,trace-cmp)
  if(QUENCH_clang_COMPILER)
    add_test_harness(guided clang clang -fsanitize=fuzzer-no-link)
    add_test_harness(guided clang-asan clang -fsanitize=fuzzer-no-link,address)
  endif()
endif()
string(REGEX REPLACE ",$" "" plain ${plain})
string(REGEX REPLACE ",$" "" counted ${counted})
target_compile_definitions(test_black_box_harness PRIVATE PLAIN=${plain} COUNTED=${counted} GUIDED=${guided})

# conventions.c, for Quench and for libFuzzer. Each is a macro in the test, if it can be built.
function(add_conventions name compiler)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/conventions-${name})
  add_custom_command(OUTPUT ${program} DEPENDS black_box/conventions.c quench quench_harness
    COMMAND ${compiler} -O1 -g -D_GNU_SOURCE ${CMAKE_CURRENT_SOURCE_DIR}/black_box/conventions.c
      ${ARGN} -pthread -o ${program})
  target_sources(test_black_box_libfuzzer PRIVATE ${program})
  string(TOUPPER ${name} variable)
  target_compile_definitions(test_black_box_libfuzzer PRIVATE ${variable}="${program}")
endfunction()

set(counting ${own_flags} -fsanitize-coverage=trace-pc,trace-cmp ${harness_libraries})
add_conventions(ours ${c_command} ${counting})
add_conventions(ours_uninstrumented ${c_command} ${own_flags} ${harness_libraries})
add_conventions(ours_with_main ${c_command} -DWITH_MAIN -DWITH_MUTATORS ${counting})
if(QUENCH_clang_COMPILER AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
  add_conventions(ours_with_asan clang -fsanitize=fuzzer-no-link,address ${harness_libraries})
  execute_process(COMMAND clang -print-runtime-dir OUTPUT_VARIABLE runtimes
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_library(LIBFUZZER_NO_MAIN NAMES clang_rt.fuzzer_no_main
    clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR} HINTS ${runtimes} ${runtimes}/../linux)
  if(LIBFUZZER_NO_MAIN)
    add_conventions(theirs clang -fsanitize=fuzzer)
    add_conventions(theirs_with_asan clang -fsanitize=fuzzer,address)
    add_conventions(theirs_with_main clang -DWITH_MAIN -DWITH_MUTATORS -fsanitize=fuzzer-no-link
      ${LIBFUZZER_NO_MAIN} -lstdc++ -lm)
  endif()
endif()

add_executable(black_box_program black_box/program.c)
target_link_libraries(black_box_program PRIVATE test_settings)
target_compile_definitions(test_black_box_program PRIVATE
  QUENCH="$<TARGET_FILE:quench_command>" PROGRAM="$<TARGET_FILE:black_box_program>")
add_dependencies(test_black_box_program quench_command black_box_program)
target_compile_definitions(test_black_box_corpus PRIVATE QUENCH="$<TARGET_FILE:quench_command>")
add_dependencies(test_black_box_corpus quench_command)

add_executable(black_box_speaking black_box/speaking.c)
target_link_libraries(black_box_speaking PRIVATE test_settings quench::harness)
quench_count_blocks(black_box_speaking)
target_compile_definitions(test_black_box_speakers PRIVATE
  QUENCH="$<TARGET_FILE:quench_command>" SPEAKING="$<TARGET_FILE:black_box_speaking>")
add_dependencies(test_black_box_speakers quench_command black_box_speaking)
