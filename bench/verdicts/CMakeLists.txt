# quench-verdicts, and the builds of its subject, which it looks for beside itself.

add_library(verdicts-library STATIC library.c steps.c)
target_compile_options(verdicts-library PRIVATE -O2 -g -fno-builtin)
add_executable(quench-verdicts main.c generator.c trial.c ../harness.c ../targets.c)
target_include_directories(quench-verdicts PRIVATE ..)
target_compile_definitions(quench-verdicts PRIVATE _GNU_SOURCE SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(quench-verdicts quench_command)
target_link_libraries(quench-verdicts PRIVATE verdicts-library quench::quench quench::jansson GSL::gsl Threads::Threads)

# Its own copy of the growth engine stands in for the library's, with thresholds that can be set.
file(GLOB growth_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/growth/*.c)
add_library(adjustable-growth OBJECT ${growth_sources})
target_include_directories(adjustable-growth PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_compile_definitions(adjustable-growth PRIVATE _GNU_SOURCE)
target_compile_options(adjustable-growth PRIVATE -fno-math-errno -ffp-contract=off
  -include ${CMAKE_CURRENT_SOURCE_DIR}/adjustable.h)
target_link_libraries(adjustable-growth PUBLIC quench::quench GSL::gsl)

foreach(build plain counted)
  add_executable(verdicts-${build} subject.c formats.c)
  target_compile_options(verdicts-${build} PRIVATE -O1 -g)
  target_link_libraries(verdicts-${build} PRIVATE adjustable-growth verdicts-library quench::main Threads::Threads)

  # Another compiler, at another level, inlines and lays out the same code differently.
  add_custom_command(OUTPUT ${build}-by-clang.o DEPENDS subject.c parts.h design.h
    COMMAND clang -O2 -g -fPIC -I${PROJECT_SOURCE_DIR}/include -c ${CMAKE_CURRENT_SOURCE_DIR}/subject.c
            $<$<STREQUAL:${build},counted>:-fsanitize-coverage=trace-pc,trace-cmp> -o ${build}-by-clang.o
    COMMAND_EXPAND_LISTS VERBATIM)
  add_executable(verdicts-${build}-by-clang ${build}-by-clang.o formats.c)
  target_link_libraries(verdicts-${build}-by-clang PRIVATE adjustable-growth verdicts-library quench::main Threads::Threads)
  add_dependencies(quench-verdicts verdicts-${build} verdicts-${build}-by-clang)
endforeach()
quench_count_blocks(verdicts-counted)
