cmake_minimum_required(VERSION 3.21)

file(STRINGS include/quench/base.h version_line REGEX "define QN_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(quench VERSION ${version} DESCRIPTION "Targeted property-based testing for C" LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests, the examples and the benchmarks" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()

option(QUENCH_WITH_PICOSAT "Use PicoSAT, which only described properties need, if it is found" ON)

# CC may be a command of several words, such as "ccache gcc".
separate_arguments(c_compiler UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1}")
list(PREPEND c_compiler ${CMAKE_C_COMPILER})

include(GNUInstallDirs)
include(cmake/quench-dependencies.cmake)
include(cmake/quench-functions.cmake)
if(quench_MISSING)
  message(FATAL_ERROR "${quench_MISSING}")
endif()
include(cmake/own-libraries.cmake)

# Engine folders, each of which may include only from those before it.
set(QUENCH_LAYERS platform base choice feedback case language gen state threads describe archive mutate search
  shrink pattern exec config store run growth compare bench tune descriptions report cli mains)

set(engine_patterns ${QUENCH_LAYERS})
list(TRANSFORM engine_patterns REPLACE ".+" "engine/\\0/*.c")
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS ${engine_patterns})
list(FILTER engine_sources EXCLUDE REGEX "engine/(mains|platform/preloaded)/[a-z_]+\\.c$")
if(NOT QUENCH_SOLVER)
  list(FILTER engine_sources EXCLUDE REGEX "engine/describe/solver\\.c$")
endif()
file(GLOB strategy_sources CONFIGURE_DEPENDS strategies/*.c)

# engine/platform/hooks/hooks.h says why these must be linked statically.
if(BUILD_SHARED_LIBS)
  file(GLOB hook_sources CONFIGURE_DEPENDS engine/platform/hooks/*.c)
  list(REMOVE_ITEM engine_sources ${hook_sources})
  add_library(quench_hooks STATIC ${hook_sources})
  target_include_directories(quench_hooks PRIVATE include engine)
  target_compile_definitions(quench_hooks PRIVATE _GNU_SOURCE)
  set_target_properties(quench_hooks PROPERTIES C_VISIBILITY_PRESET hidden
    EXPORT_NAME hooks OUTPUT_NAME quench-hooks POSITION_INDEPENDENT_CODE ON)
  set(hooks_target quench_hooks)
endif()

add_library(quench ${engine_sources} ${strategy_sources} ${own_object})
add_library(quench::quench ALIAS quench)
target_include_directories(quench PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# The strategies do not get this, which proves that the public headers are enough to write one.
set_source_files_properties(${engine_sources} PROPERTIES
  INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/engine)
# A project that has not enabled C would not know the feature.
target_compile_features(quench PRIVATE c_std_11 INTERFACE $<$<BOOL:$<C_COMPILER_ID>>:c_std_11>)
target_compile_definitions(quench PRIVATE _GNU_SOURCE)
# A verdict in C++ is an exception that passes through our frames.
target_compile_options(quench PRIVATE -fexceptions -fno-math-errno -fno-semantic-interposition)
# Otherwise a seed would give another search where multiplications and additions are fused.
target_compile_options(quench PRIVATE -ffp-contract=off)
target_link_libraries(quench PRIVATE Threads::Threads PUBLIC m ${CMAKE_DL_LIBS} rt INTERFACE ${hooks_target})
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/quench)
set(cmake_dir "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cmake>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${package_dir}>")
target_link_options(quench INTERFACE
  "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:--dynamic-list=${cmake_dir}/quench-hooks.list>")
if(own_object)
  target_compile_options(quench PRIVATE "SHELL:-include \"${own_header}\"")
  target_include_directories(quench SYSTEM PRIVATE ${GSL_INCLUDE_DIRS}
    ${QUENCH_yaml_INCLUDE_DIR} ${QUENCH_jansson_INCLUDE_DIR})
else()
  target_link_libraries(quench PRIVATE GSL::gsl quench::yaml quench::jansson ${QUENCH_SOLVER})
endif()
if(QUENCH_SOLVER)
  target_include_directories(quench SYSTEM PRIVATE ${QUENCH_picosat_INCLUDE_DIR})
else()
  target_compile_definitions(quench PRIVATE QN_LACKS_SOLVER)
endif()
set_target_properties(quench PROPERTIES
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})

# Each of these gives a program its main().
function(quench_add_main name pattern)
  file(GLOB sources CONFIGURE_DEPENDS engine/mains/${pattern})
  add_library(quench_${name} STATIC ${sources})
  add_library(quench::${name} ALIAS quench_${name})
  target_include_directories(quench_${name} PRIVATE engine)
  target_link_libraries(quench_${name} PUBLIC quench)
  set_target_properties(quench_${name} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME quench-${name} POSITION_INDEPENDENT_CODE ON)
endfunction()
quench_add_main(main properties.c)
quench_add_main(harness harness*.c)
# The harness may be in an archive that the linker meets before main().
target_link_options(quench_harness INTERFACE LINKER:-u,LLVMFuzzerTestOneInput)

# For quench_count_blocks and quench_switch_at_memory.
add_library(quench_stubs STATIC engine/mains/stubs.c engine/platform/hooks/atomics.c)
add_library(quench_shared_stubs SHARED engine/mains/stubs.c engine/platform/hooks/atomics.c)
foreach(name stubs shared_stubs)
  add_library(quench::${name} ALIAS quench_${name})
  target_include_directories(quench_${name} PRIVATE include engine)
  set_target_properties(quench_${name} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME quench-stubs POSITION_INDEPENDENT_CODE ON C_STANDARD 11)
endforeach()

# It is loaded into other people's programs, which have no sanitizer's runtime.
add_library(quench_fork_library MODULE engine/platform/preloaded/fork_library.c)
target_include_directories(quench_fork_library PRIVATE engine)
target_compile_definitions(quench_fork_library PRIVATE _GNU_SOURCE)
target_compile_options(quench_fork_library PRIVATE -fno-sanitize=all -g0)
target_link_options(quench_fork_library PRIVATE -fno-sanitize=all)
set_target_properties(quench_fork_library PROPERTIES C_STANDARD 11)

add_executable(quench_command engine/mains/command.c)
function(quench_embed name file)
  set(source ${PROJECT_BINARY_DIR}/embedded/$<CONFIG>/${name}.c)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=qn_${name} -DFILE=${file} -DSOURCE=${source}
      -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  target_sources(quench_command PRIVATE ${source})
endfunction()
quench_embed(fork_library $<TARGET_FILE:quench_fork_library> quench_fork_library)
quench_embed(python_speaker ${PROJECT_SOURCE_DIR}/command/speakers/speaker.py)
quench_embed(javascript_speaker ${PROJECT_SOURCE_DIR}/command/speakers/speaker.mjs)
add_executable(quench::command ALIAS quench_command)
target_include_directories(quench_command PRIVATE engine)
target_link_libraries(quench_command PRIVATE quench)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(quench_command PROPERTIES EXPORT_NAME command OUTPUT_NAME quench
  INSTALL_RPATH "$<$<BOOL:${BUILD_SHARED_LIBS}>:$ORIGIN/${bin_to_lib}>")

# For a compiler that is run by hand.
set(quench_link_line $<TARGET_FILE:quench> -lm -ldl -lrt -pthread)
if(NOT own_object)
  list(APPEND quench_link_line ${GSL_LIBRARIES} ${QUENCH_yaml_LIBRARY} ${QUENCH_jansson_LIBRARY} ${QUENCH_SOLVER})
endif()

include(cmake/install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  include(CheckLanguage)
  if(NOT CMAKE_CXX_COMPILER)
    check_language(CXX)
    set(has_cxx ${CMAKE_CXX_COMPILER})
    # The check keeps only the first word of CXX, and would never look again for a missing compiler.
    unset(CMAKE_CXX_COMPILER)
    unset(CMAKE_CXX_COMPILER CACHE)
  endif()
  if(has_cxx OR CMAKE_CXX_COMPILER)
    enable_language(CXX)
  endif()

  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(bench)
  add_subdirectory(tests)
endif()
