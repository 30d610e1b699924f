# A user's project, which check.sh builds against an installed Quench.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

find_package(quench 0.1 REQUIRED)
add_executable(props props.c)
target_link_libraries(props PRIVATE quench::main)
