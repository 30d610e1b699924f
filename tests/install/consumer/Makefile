# The same project without CMake.
FLAGS = -Wall -Wextra -Wpedantic -Werror $(shell pkg-config --cflags --libs quench-main)

all: as_c as_cxx

as_c: props.c
	$(CC) -std=c11 $< $(FLAGS) -o $@

as_cxx: props.c
	$(CXX) -std=c++17 -x c++ $< $(FLAGS) -o $@
