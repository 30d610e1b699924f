# What find_package(quench) reads. It gives the targets quench::quench, quench::main,
# quench::harness and quench::command.

include("${CMAKE_CURRENT_LIST_DIR}/quench-dependencies.cmake")
if(quench_MISSING)
  set(quench_FOUND FALSE)
  set(quench_NOT_FOUND_MESSAGE "${quench_MISSING}")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/quench-targets.cmake")
include(${CMAKE_CURRENT_LIST_DIR}/quench-functions.cmake)
