# The programs that this folder's tests run, beside subject.c.

add_executable(undisturbed_program undisturbed/program.c)
target_link_libraries(undisturbed_program PRIVATE test_settings)
foreach(target IN LISTS tests_in_undisturbed)
  target_compile_definitions(${target} PRIVATE QUENCH="$<TARGET_FILE:quench_command>"
    PROGRAM="$<TARGET_FILE:undisturbed_program>" BUILT="${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(${target} quench_command undisturbed_program)
endforeach()

# faulty.c under each sanitizer: by itself, as a harness, and as a property.
find_program(QUENCH_clang_COMPILER clang)
if(QUENCH_clang_COMPILER AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
  set(as_program -DAS_PROGRAM)
  set(as_harness $<TARGET_FILE:quench_harness> ${quench_link_line})
  set(as_property -DAS_PROPERTY -I${PROJECT_SOURCE_DIR}/include ${user_libraries})
  foreach(sanitizer address leak memory thread undefined)
    foreach(form program harness property)
      set(program ${CMAKE_CURRENT_BINARY_DIR}/faulty-${form}-${sanitizer})
      add_custom_command(OUTPUT ${program} DEPENDS undisturbed/faulty.c quench quench_harness quench_main
        COMMAND ${QUENCH_clang_COMPILER} -fsanitize=${sanitizer} -fsanitize-recover=all
          ${CMAKE_CURRENT_SOURCE_DIR}/undisturbed/faulty.c ${as_${form}} -o ${program})
      if(form STREQUAL "program" OR NOT sanitizer STREQUAL "memory")
        target_sources(test_undisturbed_sanitizers PRIVATE ${program})
      endif()
    endforeach()
  endforeach()
endif()
