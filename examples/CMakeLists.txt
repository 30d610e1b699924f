# Each example is a test program, and CTest checks how it ends and what it says.

function(add_example name)
  add_executable(${name} ${name}.c ${ARGN})
  target_link_libraries(${name} PRIVATE quench::main)
endfunction()

# Runs `program`, with any further arguments. Its output must match the regular expression.
function(test_example name program status output)
  add_test(NAME examples.${name}
    COMMAND sh -c "\"$@\"; echo \"exit status $?\"" sh $<TARGET_FILE:${program}> ${ARGN})
  set_tests_properties(examples.${name} PROPERTIES
    ENVIRONMENT QUENCH_SEED=1
    PASS_REGULAR_EXPRESSION "${output}.*exit status ${status}\n$"
    # A sanitizer exits with 1 too.
    FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error:")
endfunction()

add_example(quicksort subjects/sort.c)
test_example(quicksort quicksort 1 "FAILED.*comparisons <= 50 .*xs = \\[.*\\(1[0-9][0-9] items\\)")

add_example(path)
test_example(path path 1 "FAILED.*\\(100 items\\)\n +it ends at \\(100, 0\\)")

add_example(labyrinth)
test_example(labyrinth labyrinth 0 "by_the_neighbor_alone [^\n]*found.*with_the_other_moves [^\n]*found.*2 passed")

add_example(shortest_paths subjects/paths.c)
test_example(shortest_paths shortest_paths 1
  "queue_is_near_linear FAILED.*n\\^2 +\\[{from = .*heap_is_near_linear passed.*2 passed, 1 failed" --steps 200 --max-size 1024 --no-store)

add_example(neighbors)
test_example(neighbors neighbors 0
  "xs = \\[1, 2, 3\\].*highest\": [0-9]+, at step 1\n.*lowest\": [0-9]+, at step 1\n.* 50 steps .* 5 searches.*: 3 passed")

add_example(labels)
test_example(labels labels 0 "\"height\": 15,.*\"leaves\": 8,")

add_example(generated_functions)
test_example(generated_functions generated_functions 1
  "f = \\[[01] -> [01], _ -> [01]\\]\n +x = 0\n.*composition passed.*utility: 28,.*2 passed, 1 failed")

add_example(described_abs)
test_example(described_abs described_abs 1
  "sign=negative,size=large,bound=true +FAILED: x = -2147483648.*bound=true +FAILED: x = -2147483648.*16 properties: 14 passed, 2 failed")

add_example(described_address)
test_example(described_address described_address 0 "failed as expected.*17 properties: 17 passed")

if(NOT QUENCH_SOLVER)
  set_tests_properties(examples.described_abs examples.described_address PROPERTIES DISABLED ON)
endif()

add_example(ring_buffer)
test_example(ring_buffer ring_buffer 1 " 6\\. push\\(item = 0\\)\n +\\]")

add_example(failing_allocations)
target_compile_options(failing_allocations PRIVATE -g)
test_example(failing_allocations failing_allocations 1
  "xs = \\[0, 0, 0, 0, 0\\]\n +failing_allocations = \\[3\\]\n +the 3rd allocation, in grow at .*could be anything: the items of xs")

add_example(all_bugs)
test_example(all_bugs all_bugs 1 "FAILED.*also: .*also: ")

# Whether it fails is up to the scheduler.
add_example(lost_update)
target_link_libraries(lost_update PRIVATE Threads::Threads)
test_example(lost_update lost_update [01] "no_deposit_is_lost" --no-store --shrink-limit-ms 2000)

add_example(own_strategy population.c)
test_example(own_strategy own_strategy 0 "20000 steps of population.*utility: 1[345],")
test_example(own_schedule own_strategy 0 "20000 steps of annealing.*utility: 1[345],"
  --config ${CMAKE_CURRENT_SOURCE_DIR}/own_strategy.yaml)

add_example(demo quicksort.c subjects/sort.c)
test_example(demo demo 0
  "random +[0-9]+ comparisons.*annealing +4[0-9][0-9][0-9][0-9][0-9] ")
# Shrinking to the end is the regex example's to test, and takes seconds.
set_property(TEST examples.demo APPEND PROPERTY ENVIRONMENT QUENCH_MAX_SHRINKS=20)

find_path(PCRE2_INCLUDE_DIR pcre2.h)
find_library(PCRE2_LIBRARY pcre2-8)
if(PCRE2_INCLUDE_DIR AND PCRE2_LIBRARY)
  add_example(regex subjects/words.c)
  test_example(regex regex 1 "FAILED.*callouts <= 1000000.*text = \"aaaaaaaaaa+[^a]\"")
  target_sources(demo PRIVATE regex.c subjects/words.c)
  target_compile_definitions(demo PRIVATE HAVE_PCRE2)
  add_executable(slow_regex real/slow_regex.c)
  target_link_libraries(slow_regex PRIVATE quench::quench)
  test_example(slow_regex slow_regex 1 "FAILED.*\\* n" "a+$" --steps 50 --max-size 4096)
  test_example(fast_regex slow_regex 0 "passed" "^[a-z]+=[0-9]*$" --steps 50)
  test_example(literal_regex slow_regex 0 "passed" "ESPN APP$" --steps 20 --max-size 4096)
  foreach(program regex slow_regex demo)
    target_include_directories(${program} SYSTEM PRIVATE ${PCRE2_INCLUDE_DIR})
    target_link_libraries(${program} PRIVATE ${PCRE2_LIBRARY})
  endforeach()
else()
  message(STATUS "PCRE2 (libpcre2-dev) was not found, so the regex example is left out")
endif()

add_library(counted_sort STATIC subjects/sort.c)
quench_count_blocks(counted_sort)
add_example(complexity)
target_link_libraries(complexity PRIVATE counted_sort)
test_example(complexity complexity 1
  "grows as n\\^2, but.*typical: n log n.*hottest: [a-z]+ at.*hot spot 1.*reached [0-9]+ blocks"
  --max-size 1024 --steps 100)

add_example(push_parser)
test_example(push_parser push_parser 1 "n\\^2 +\"\\\\\"\" \\+ \"a\" \\* n. chunk = 1\n" --max-size 2048 --steps 30)

# Searches of real libraries. What they find depends on the versions, so the tests run only briefly.
find_package(PkgConfig QUIET)
function(add_real_example name package)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET ${package})
  endif()
  if(NOT ${name}_FOUND)
    message(STATUS "${package} was not found, so the example ${name} is left out")
    return()
  endif()
  add_executable(${name} real/${name}.c)
  target_link_libraries(${name} PRIVATE quench::main PkgConfig::${name})
  test_example(${name} ${name} [01] "(passed|FAILED after) [0-9]+ (steps|patterns)" --steps 30 --max-size 64 --max-shrinks 30 --no-store)
endfunction()

add_real_example(glib_hash glib-2.0)
add_real_example(markdown md4c-html)
if(TARGET markdown)
  target_sources(demo PRIVATE real/markdown.c)
  target_compile_definitions(demo PRIVATE HAVE_MD4C)
  target_link_libraries(demo PRIVATE PkgConfig::markdown)
endif()
add_real_example(json_compare libcjson)
add_real_example(deflate zlib)
add_real_example(glib_tree glib-2.0)

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_INCLUDE_DIR AND CMOCKA_LIBRARY)
  add_executable(in_cmocka in_cmocka.c)
  target_include_directories(in_cmocka SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(in_cmocka PRIVATE quench::quench ${CMOCKA_LIBRARY})
  test_example(in_cmocka in_cmocka 1 "x = 901\n.*x <= .*PASSED  . 2 test")
endif()

if(CMAKE_CXX_COMPILER)
  find_package(GTest QUIET)
  add_executable(in_cxx in_cxx.cpp)
  target_link_libraries(in_cxx PRIVATE quench::main)
  set_target_properties(in_cxx PROPERTIES CXX_STANDARD 17)
  test_example(in_cxx in_cxx 1 "is false: \\[\\] == \\[\"\"\\].*1 passed, 1 failed")
endif()
if(GTest_FOUND)
  add_executable(in_gtest in_gtest.cpp)
  target_link_libraries(in_gtest PRIVATE quench::quench GTest::gtest_main)
  set_target_properties(in_gtest PROPERTIES CXX_STANDARD 17)
  test_example(in_gtest in_gtest 1 "901 vs 900\n +x = 901\n.*451 vs 450\n +x = 451\n.*PASSED  . 2 tests")
endif()
