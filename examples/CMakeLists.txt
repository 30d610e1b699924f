add_executable(quicksort quicksort.c)
target_link_libraries(quicksort PRIVATE quench::main)

add_executable(own_strategy own_strategy.c population.c)
target_link_libraries(own_strategy PRIVATE quench::quench)
