# What users' CMakeLists can call. Our build and the installed package both include this.

# Builds each target so that qn_meter_stop counts its blocks.
function(quench_count_blocks)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE -fsanitize-coverage=trace-pc)
    # The program must take the callback, even if only a library that it links needs that.
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL "EXECUTABLE")
      target_link_options(${target} INTERFACE LINKER:-u,__sanitizer_cov_trace_pc)
    endif()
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
