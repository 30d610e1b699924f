# compare_test.c builds its own pairs.

list(JOIN harness_libraries " " libraries)
target_compile_definitions(test_compare_compare PRIVATE QUENCH="$<TARGET_FILE:quench_command>"
  "BUILD=\"${c_command} ${CMAKE_C_FLAGS} -O1 -g -fsanitize-coverage=trace-pc -DFACTOR=4 -DTAGS='\\\"abcde\\\"' -DWEIGHTS=10,20,300,20 subject.c ${libraries}\"")
add_dependencies(test_compare_compare quench_command quench_harness)
