# What users' CMakeLists can call. Our build and the installed package both include this.

# Programs that have no Quench still link and run with an instrumented target, by stubs.
function(quench_instrument_ target flags)
  set(in_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
  # With stubs inside a shared library, a version script or -Bsymbolic would keep its calls from Quench.
  set(stubs "$<BUILD_INTERFACE:$<IF:${in_program},quench::stubs,quench::shared_stubs>>")
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:-g;${flags}>")
  # By their properties, since a target's calls of target_link_libraries must all be in one style.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${stubs})
  get_target_property(type ${target} TYPE)
  if(type MATCHES "STATIC|OBJECT")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${stubs})
  elseif(type MATCHES "SHARED|MODULE")
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $<TARGET_FILE_DIR:quench::shared_stubs>)
  endif()
endfunction()

# Builds each target so that Quench counts its blocks, sees its comparisons and names its lines.
function(quench_count_blocks)
  foreach(target IN LISTS ARGN)
    quench_instrument_(${target} -fsanitize-coverage=trace-pc,trace-cmp)
    # A program that has Quench must take its hooks, even if the linker meets the stubs first.
    target_link_options(${target} PUBLIC
      "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:-u,qn_has_block_hooks>")
  endforeach()
endfunction()

# Builds each target so that its atomics, and its other accesses to memory, are switch points of
# qn_run_threads. No compiler can give the same code AddressSanitizer too.
function(quench_switch_at_memory)
  foreach(target IN LISTS ARGN)
    quench_instrument_(${target} "-fno-sanitize=address,leak;-fsanitize=thread;$<$<C_COMPILER_ID:GNU>:-Wno-tsan>")
  endforeach()
endfunction()

# quench_discover_tests(target [PREFIX text] [ARGS argument...] [PROPERTIES name value...])
#
# Makes each property of a test program a CTest test. The program is asked for them when CTest runs.
function(quench_discover_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "PREFIX" "ARGS;PROPERTIES")
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "quench_discover_tests: expected PREFIX, ARGS or PROPERTIES, not ${given_UNPARSED_ARGUMENTS}")
  endif()
  string(MD5 call "${ARGV}")
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target}-properties-${call})
  file(GENERATE OUTPUT "${stem}-$<LOWER_CASE:$<CONFIG>>.cmake" CONTENT "\
set(program [==[$<TARGET_FILE:${target}>]==])
set(prefix [==[${given_PREFIX}]==])
set(arguments [==[${given_ARGS}]==])
set(properties [==[${given_PROPERTIES}]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/quench-add-tests.cmake]==])
")
  get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(config "${CMAKE_BUILD_TYPE}")
  if(is_multi_config)
    set(config "\${CTEST_CONFIGURATION_TYPE}")
  endif()
  # To CTest, a configuration's case does not matter.
  file(WRITE "${stem}.cmake" "\
set(stem [==[${stem}]==])
string(TOLOWER \"${config}\" config)
if(EXISTS \"\${stem}-\${config}.cmake\")
  include(\"\${stem}-\${config}.cmake\")
else()
  add_test([==[${given_PREFIX}${target}.list]==] [==[${target}-needs-ctest-C-with-a-configuration]==])
endif()
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}.cmake")
endfunction()
