add_executable(quicksort quicksort.c)
target_link_libraries(quicksort PRIVATE quench::main)
