# A user's project, which check.sh builds against an installed Quench, or one that it fetches.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)
include(CTest)

if(QUENCH_URL)
  include(FetchContent)
  FetchContent_Declare(quench GIT_REPOSITORY ${QUENCH_URL} GIT_TAG main)
  FetchContent_MakeAvailable(quench)
else()
  find_package(quench 0.1 REQUIRED)
endif()

add_executable(props props.c)
target_link_libraries(props PRIVATE quench::main)
quench_discover_tests(props PREFIX props. ARGS --no-store PROPERTIES LABELS searches)
