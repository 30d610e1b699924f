# `./dev bench` builds the target `benchmarks`. None of it is in the default build, which
# therefore needs none of the peers' packages.

file(GLOB bench_sources CONFIGURE_DEPENDS *.c problems/*.c suites/*.c)
add_executable(quench-bench EXCLUDE_FROM_ALL ${bench_sources})
target_include_directories(quench-bench PRIVATE .)
list(JOIN quench_link_line " " libraries)
add_dependencies(quench-bench quench_harness)
target_compile_definitions(quench-bench PRIVATE _GNU_SOURCE
  "HARNESS_LIBRARIES=\"$<TARGET_FILE:quench_harness> ${libraries}\""
  BUILT_PEERS="${CMAKE_CURRENT_BINARY_DIR}" PEER_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}/peers")
target_link_libraries(quench-bench PRIVATE quench::quench GSL::gsl Threads::Threads z snappy)

# `./dev fit`. Its own copies of the files with fitted constants stand in for the library's.
set(adjustable_sources ../strategies/annealing.c ../strategies/levels.c ../strategies/thermostat.c
  ../engine/mutate/bandit.c ../engine/mutate/mutator.c ../engine/mutate/sift.c ../engine/mutate/step.c
  ../engine/mutate/weave.c)
set_source_files_properties(${adjustable_sources} PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/engine
  COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/fit/adjustable.h")
file(GLOB fit_sources CONFIGURE_DEPENDS harness.c fit/*.c problems/*.c)
add_executable(quench-fit EXCLUDE_FROM_ALL ${fit_sources} ${adjustable_sources})
target_include_directories(quench-fit PRIVATE .)
target_compile_definitions(quench-fit PRIVATE _GNU_SOURCE SOURCES="${PROJECT_SOURCE_DIR}")
target_link_libraries(quench-fit PRIVATE quench::quench GSL::gsl Threads::Threads z snappy)

add_library(interpreter STATIC EXCLUDE_FROM_ALL large/interpreter.c)
target_compile_options(interpreter PRIVATE -fsanitize-coverage=trace-pc)
add_executable(large-properties EXCLUDE_FROM_ALL large/properties.c problems/spread_sum.c)
target_include_directories(large-properties PRIVATE .)
target_link_libraries(large-properties PRIVATE quench::main interpreter)
add_dependencies(quench-bench large-properties)

add_library(guided-subjects STATIC EXCLUDE_FROM_ALL guided/tree.c guided/locks.c)
quench_count_blocks(guided-subjects)
target_compile_options(guided-subjects PRIVATE -O1 -fno-builtin)
target_link_libraries(guided-subjects PUBLIC quench::quench)
add_executable(guided-properties EXCLUDE_FROM_ALL guided/properties.c)
target_link_libraries(guided-properties PRIVATE guided-subjects)
add_dependencies(quench-bench guided-properties)

add_library(races STATIC EXCLUDE_FROM_ALL threads/races.c)
target_compile_options(races PRIVATE -O1)
quench_switch_at_memory(races)
add_executable(threads-properties EXCLUDE_FROM_ALL threads/properties.c)
target_compile_options(threads-properties PRIVATE -g -O1)
target_link_libraries(threads-properties PRIVATE races quench::main)
add_dependencies(quench-bench threads-properties)

# Hypothesis calls the very code that Quench does.
add_library(subjects MODULE EXCLUDE_FROM_ALL problems/subjects.c)
target_link_libraries(subjects PRIVATE m)

function(add_peer name)
  cmake_parse_arguments(PARSE_ARGV 1 peer "" "" "SOURCES;COMPILER;LIBRARIES")
  list(TRANSFORM peer_SOURCES PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  add_custom_command(OUTPUT ${name} DEPENDS ${peer_SOURCES} problems/subjects.h problems/spread_sum.h
    COMMAND ${peer_COMPILER} -O2 -I${CMAKE_CURRENT_SOURCE_DIR} ${peer_SOURCES} ${peer_LIBRARIES}
            -o ${name})
endfunction()

add_peer(libfuzzer-search SOURCES peers/libfuzzer_search.c problems/subjects.c
  COMPILER clang -fsanitize=fuzzer LIBRARIES -lm)
add_peer(libfuzzer-speed SOURCES peers/libfuzzer_speed.c COMPILER clang -fsanitize=fuzzer)
add_peer(libfuzzer-speed-bytes SOURCES peers/libfuzzer_speed_bytes.c problems/spread_sum.c
  COMPILER clang -fsanitize=fuzzer)
add_peer(libfuzzer-speed-full SOURCES peers/libfuzzer_speed_bytes.c problems/spread_sum.c
  COMPILER clang -fsanitize=fuzzer -DKEEPS_LENGTH)
add_peer(libfuzzer-locks SOURCES peers/libfuzzer_locks.c guided/locks.c COMPILER clang -fsanitize=fuzzer -fno-builtin)
add_peer(rapidcheck-speed SOURCES peers/rapidcheck_speed.cpp COMPILER c++ LIBRARIES -lrapidcheck)

add_custom_target(benchmarks DEPENDS quench-bench subjects
  libfuzzer-search libfuzzer-speed libfuzzer-speed-bytes libfuzzer-speed-full libfuzzer-locks rapidcheck-speed)

# Each harness is built for Quench and for libFuzzer, if its library is there.
find_package(PkgConfig QUIET)
function(add_harness name)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(real_${name} QUIET IMPORTED_TARGET ${ARGV1})
  endif()
  if(NOT real_${name}_FOUND)
    return()
  endif()
  add_executable(quench-${name} EXCLUDE_FROM_ALL real/${name}.c)
  target_compile_definitions(quench-${name} PRIVATE _GNU_SOURCE)
  target_link_libraries(quench-${name} PRIVATE quench::harness PkgConfig::real_${name} ${ARGV2})
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/real/${name}.c)
  set(wrapper ${CMAKE_CURRENT_SOURCE_DIR}/peers/libfuzzer_cost.c)
  add_custom_command(OUTPUT libfuzzer-${name} DEPENDS ${source} ${wrapper}
    COMMAND clang -O2 -c -DLLVMFuzzerTestOneInput=harness ${real_${name}_CFLAGS} ${source} -o ${name}.o
    COMMAND clang -O2 -fsanitize=fuzzer ${wrapper} ${name}.o ${real_${name}_LDFLAGS} ${ARGV2} -lm -o libfuzzer-${name})
  add_custom_target(harness-${name} DEPENDS quench-${name} libfuzzer-${name})
  add_dependencies(benchmarks harness-${name})
endfunction()

add_harness(md4c md4c-html)
add_harness(cmark libcmark-gfm -lcmark-gfm-extensions)
add_harness(yaml yaml-0.1)
add_harness(cjson libcjson)
add_harness(config libconfig)
add_harness(xml libxml-2.0)
add_harness(lua lua5.4)

# One instrumented object serves both.
foreach(name rapidjson rapidxml)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/real/${name}.cpp)
  add_custom_command(OUTPUT quench-${name} libfuzzer-${name} DEPENDS ${source} quench quench_harness
    COMMAND clang++ -std=c++17 -O2 -DNDEBUG -fsanitize=fuzzer-no-link -c ${source} -o ${name}.o
    COMMAND clang++ -fsanitize=fuzzer ${name}.o -o libfuzzer-${name}
    COMMAND clang++ ${name}.o $<TARGET_FILE:quench_harness> ${quench_link_line} -o quench-${name})
  add_custom_command(OUTPUT counted-${name} DEPENDS ${source} real/own_time.c quench quench_harness
    COMMAND clang++ -std=c++17 -O2 -g -DNDEBUG -fsanitize-coverage=trace-pc,trace-cmp
            -DLLVMFuzzerTestOneInput=harness -c ${source} -o counted-${name}.o
    COMMAND clang++ -O2 -x c ${CMAKE_CURRENT_SOURCE_DIR}/real/own_time.c -x none counted-${name}.o
            $<TARGET_FILE:quench_harness> ${quench_link_line} -o counted-${name})
  add_custom_target(harness-${name} DEPENDS quench-${name} libfuzzer-${name} counted-${name})
  add_dependencies(benchmarks harness-${name})
endforeach()
add_dependencies(benchmarks quench_command)

add_subdirectory(verdicts EXCLUDE_FROM_ALL)
