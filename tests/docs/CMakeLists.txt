# The snippets of the README and docs/, configs/default.yaml, and the layout of the reports they show.

add_executable(settings_probe settings_probe.c)
target_link_libraries(settings_probe PRIVATE quench::main)

add_test(NAME docs.defaults
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/defaults.sh
    $<TARGET_FILE:settings_probe> ${PROJECT_SOURCE_DIR})

separate_arguments(build_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")

# The further arguments are pages, or folders of them.
function(test_snippets name)
  add_test(NAME docs.${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/snippets.sh $<TARGET_FILE:settings_probe> ${ARGN}
      -- ${cxx_command} ${c_command} ${build_flags} -Wall -Wextra -Wpedantic -Werror
        -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/examples/subjects
      -- ${PROJECT_SOURCE_DIR}/examples/subjects/sort.c ${user_libraries} ${QUENCH_cmocka_LIBRARY})
endfunction()

test_snippets(snippets ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs)

test_snippets(broken_snippets ${CMAKE_CURRENT_SOURCE_DIR}/broken.md)
set_tests_properties(docs.broken_snippets PROPERTIES
  PASS_REGULAR_EXPRESSION "\n5 snippets, 4 broken")

add_test(NAME docs.reference COMMAND sh -c "python3 tests/docs/reference.py | diff -u docs/reference.md -"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(report_layout report_layout.c)
target_link_libraries(report_layout PRIVATE quench::quench)
add_test(NAME docs.report_layout COMMAND report_layout)
