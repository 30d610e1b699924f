# Each FOLDER/NAME_test.c is one cmocka program, and the test FOLDER/NAME. Each of its tests starts in
# an empty directory.

quench_find_library(cmocka cmocka.h libcmocka-dev)
if(NOT CMAKE_CXX_COMPILER)
  string(APPEND quench_MISSING " g++")
endif()
if(BUILD_SHARED_LIBS)
  string(APPEND quench_MISSING " -DBUILD_SHARED_LIBS=OFF")
endif()
if(quench_MISSING)
  # The rest still builds, and ctest does not pass for want of tests.
  message(STATUS "The tests are left out. They need:${quench_MISSING}")
  add_test(NAME prerequisites COMMAND ${CMAKE_COMMAND} -E echo "The tests need:${quench_MISSING}")
  set_tests_properties(prerequisites PROPERTIES WILL_FAIL ON)
  return()
endif()

# Each compiler as one word, for the tests that run it themselves, even if CC is "ccache gcc".
foreach(language C CXX)
  string(TOLOWER ${language}_command command)
  set(${command} ${CMAKE_CURRENT_BINARY_DIR}/${command})
  file(GENERATE OUTPUT ${${command}}
    CONTENT "#!/bin/sh\nexec '${CMAKE_${language}_COMPILER}' ${CMAKE_${language}_COMPILER_ARG1} \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()

add_library(test_settings INTERFACE)
target_include_directories(test_settings INTERFACE . ${PROJECT_SOURCE_DIR}/engine)
target_compile_definitions(test_settings INTERFACE _GNU_SOURCE SOURCE="${PROJECT_SOURCE_DIR}")
# Users' code expands our macros, so these are the warnings that the macros must not draw.
target_compile_options(test_settings INTERFACE -O1 -Wall -Wextra -Wpedantic -Wconversion)
target_link_libraries(test_settings INTERFACE quench::quench)

set(user_libraries $<TARGET_FILE:quench_main> ${quench_link_line})

add_library(test_support STATIC support/support.c)
target_link_libraries(test_support PUBLIC test_settings quench::cmocka quench::jansson Threads::Threads)

# These run again with many more seeds under the label `slow`.
set(seeded describe/family gen/conformance gen/steer language/pcre2 search/noise search/targets shrink/minima
  store/campaign strategies/conformance verdicts/passes)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c */*_test.cpp)
list(FILTER sources EXCLUDE REGEX "^docs/")
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(pcre2 QUIET IMPORTED_TARGET libpcre2-8)
endif()
find_file(UAP_REGEXES regexes.yaml PATH_SUFFIXES share/uap-core)
if(NOT pcre2_FOUND OR NOT UAP_REGEXES)
  message(STATUS "The test language/pcre2 is left out. It needs: libpcre2-dev uap-core")
  list(REMOVE_ITEM sources language/pcre2_test.c)
endif()
if(NOT QUENCH_SOLVER)
  list(REMOVE_ITEM sources describe/solver_test.c)
endif()
foreach(source IN LISTS sources)
  string(REGEX REPLACE "_test\\.c(pp)?$" "" name ${source})
  string(REPLACE "/" "_" target "test_${name}")
  add_executable(${target} ${source})
  cmake_path(GET source PARENT_PATH folder)
  list(APPEND tests_in_${folder} ${target})
  target_link_libraries(${target} PRIVATE test_support)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 CXX_STANDARD 17)
  set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch/${name})
  file(MAKE_DIRECTORY ${scratch})
  add_test(NAME ${name} COMMAND ${target} WORKING_DIRECTORY ${scratch})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
  if(name IN_LIST seeded)
    file(MAKE_DIRECTORY ${scratch}/many_seeds)
    add_test(NAME ${name}/many_seeds COMMAND ${target} --many-seeds
      WORKING_DIRECTORY ${scratch}/many_seeds)
    set_tests_properties(${name}/many_seeds PROPERTIES LABELS slow)
  endif()
endforeach()

if(TARGET test_language_pcre2)
  target_link_libraries(test_language_pcre2 PRIVATE PkgConfig::pcre2 quench::yaml)
  target_compile_definitions(test_language_pcre2 PRIVATE UAP_REGEXES="${UAP_REGEXES}")
endif()
target_sources(test_shrink_challenges PRIVATE ${PROJECT_SOURCE_DIR}/bench/problems/challenges.c)
target_include_directories(test_shrink_challenges PRIVATE ${PROJECT_SOURCE_DIR}/bench)
set(problems classic.c awkward.c fields.c graphs.c needy.c stalls.c subjects.c)
list(TRANSFORM problems PREPEND ${PROJECT_SOURCE_DIR}/bench/problems/)
target_sources(test_search_quality PRIVATE ${problems})
target_include_directories(test_search_quality PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_sources(test_gen_conformance PRIVATE gen/samples.c)
target_sources(test_strategies_conformance PRIVATE ${PROJECT_SOURCE_DIR}/examples/population.c)
target_link_options(test_choice_allocation PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=reallocarray,--wrap=strdup)

# A folder's subject.c is a test program for its tests to run, whose path they get as SUBJECT.
file(GLOB subjects CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */subject.c)
foreach(source IN LISTS subjects)
  cmake_path(GET source PARENT_PATH folder)
  add_executable(${folder}_subject ${source})
  target_link_libraries(${folder}_subject PRIVATE test_settings quench::main)
  foreach(target IN LISTS tests_in_${folder})
    target_compile_definitions(${target} PRIVATE SUBJECT="$<TARGET_FILE:${folder}_subject>")
    add_dependencies(${target} ${folder}_subject)
  endforeach()
endforeach()

add_executable(rebuilt_subject archive/subject.c)
target_link_libraries(rebuilt_subject PRIVATE test_settings quench::main)
target_compile_definitions(rebuilt_subject PRIVATE REBUILT)
target_compile_definitions(test_archive_hot_spots PRIVATE REBUILT_SUBJECT="$<TARGET_FILE:rebuilt_subject>")
add_dependencies(test_archive_hot_spots rebuilt_subject)
# These count blocks, and tell of no comparisons.
foreach(target archive_subject growth_subject rebuilt_subject release_subject study_subject verdicts_subject)
  target_compile_options(${target} PRIVATE -g -fsanitize-coverage=trace-pc)
endforeach()
# The files that it writes for a release must not have this machine's paths.
target_compile_options(release_subject PRIVATE -ffile-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}/release/=
  -ffile-prefix-map=${PROJECT_BINARY_DIR}=.)

include(undisturbed/programs.cmake)
include(worker/faults.cmake)
include(verdicts/company.cmake)
include(black_box/harnesses.cmake)
include(growth/programs.cmake)
include(compare/programs.cmake)
include(threads/programs.cmake)

# The engine under Valgrind: in the program, its jobs and its workers.
add_test(NAME valgrind COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/store/valgrind.sh $<TARGET_FILE:store_subject>)
set_tests_properties(valgrind PROPERTIES LABELS slow)

# Quench, tested with Quench.
add_executable(properties properties/config.c properties/engine.c properties/saved_case.c
  properties/buffer.c)
target_link_libraries(properties PRIVATE test_settings quench::main)
add_test(NAME properties COMMAND properties --no-store --seed 1)
add_test(NAME properties/longer COMMAND properties --no-store --seed 2 --tests 100000 --steps 20000)
set_tests_properties(properties/longer PROPERTIES LABELS slow)

add_test(NAME everyday/mistakes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/everyday/mistakes.sh ${PROJECT_SOURCE_DIR}/include
  ${c_command} $<$<BOOL:${QUENCH_clang_COMPILER}>:${QUENCH_clang_COMPILER}> COMMAND_EXPAND_LISTS)
target_compile_definitions(test_everyday_failures PRIVATE VECTOR_EXAMPLE="$<TARGET_FILE:failing_allocations>")
target_link_libraries(everyday_subject PRIVATE quench::jansson)
add_dependencies(test_everyday_failures failing_allocations)

add_test(NAME layout/layers
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layout/layers.sh ${PROJECT_SOURCE_DIR}/engine ${QUENCH_LAYERS})
add_test(NAME layout/symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layout/symbols.sh $<TARGET_FILE:quench>)

foreach(kind static shared fetched)
  add_test(NAME install/${kind} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check.sh ${kind})
  set_tests_properties(install/${kind} PROPERTIES
    ENVIRONMENT "CC=${c_command};CXX=${cxx_command}" COST 100)
endforeach()
set_tests_properties(install/shared PROPERTIES LABELS slow)
if(CMAKE_C_FLAGS MATCHES "-fsanitize=")
  # They make plain builds of their own, so sanitizers add nothing to them.
  set_tests_properties(install/static install/fetched PROPERTIES LABELS slow)
endif()

# `./dev fuzz` builds this, with clang.
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.c)
target_link_libraries(fuzz_readers PRIVATE test_settings)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)

# Each exits with 77 if it lacks a tool.
function(add_script_test name labels script)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${labels}")
endfunction()
foreach(kind newest-gcc newest-clang aarch64 musl fused multi-config)
  add_script_test(toolchains/${kind} slow toolchains/check.sh ${kind} $<TARGET_FILE:quicksort>)
endforeach()
add_script_test(docs.uploads "" docs/uploads.sh ${PROJECT_SOURCE_DIR}/docs/pull-requests.md
  $<TARGET_FILE:quench_command> $<TARGET_FILE:black_box_program>)
add_script_test(docs.scripts long docs/scripts.sh ${PROJECT_SOURCE_DIR}/docs $<TARGET_FILE:quench_command>)
add_script_test(docs.workflow slow docs/workflow.sh ${PROJECT_SOURCE_DIR})

if(NOT QUENCH_SOLVER)
  set_tests_properties(describe/family describe/family/many_seeds release/release PROPERTIES DISABLED ON)
endif()

add_subdirectory(docs)

# `./dev test` leaves these to CI, to stay within five minutes.
set_property(TEST install/static install/fetched worker/faults language/texts verdicts/company everyday/failures
  store/campaign study/study black_box/libfuzzer compare/compare APPEND PROPERTY LABELS long)
