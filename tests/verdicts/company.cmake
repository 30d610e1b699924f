# The programs of company_test.c. It skips the tests of those that cannot be built.

function(add_company name source)
  add_executable(${name} verdicts/${source})
  target_link_libraries(${name} PRIVATE test_settings ${ARGN})
  add_dependencies(test_verdicts_company ${name})
endfunction()

target_compile_definitions(test_verdicts_company PRIVATE BUILT="${CMAKE_CURRENT_BINARY_DIR}")
add_company(with_cmocka in_cmocka.c quench::cmocka)
if(own_object)
  add_company(has_their_names names.c quench::main)
  add_company(uses_jansson names.c quench::main quench::jansson)
  target_compile_definitions(uses_jansson PRIVATE USES_JANSSON)
endif()

find_package(GTest QUIET)
if(GTest_FOUND)
  foreach(flag -fexceptions -fno-exceptions)
    add_company(gtest${flag} in_gtest.cpp GTest::gtest_main)
    target_compile_options(gtest${flag} PRIVATE ${flag} -O0)
    set_target_properties(gtest${flag} PROPERTIES CXX_STANDARD 17)
  endforeach()
endif()

find_program(QUENCH_clang_COMPILER clang)
if(QUENCH_clang_COMPILER AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
  foreach(sanitizer thread undefined address memory fuzzer-no-link)
    set(program ${CMAKE_CURRENT_BINARY_DIR}/under-${sanitizer})
    add_custom_command(OUTPUT ${program} DEPENDS verdicts/sanitized.c quench quench_main
      COMMAND ${QUENCH_clang_COMPILER} -O1 -fsanitize=${sanitizer} -I${PROJECT_SOURCE_DIR}/include
        ${CMAKE_CURRENT_SOURCE_DIR}/verdicts/sanitized.c ${user_libraries} -o ${program})
    target_sources(test_verdicts_company PRIVATE ${program})
  endforeach()
endif()
