/* Code under test: a naive quicksort. */
#ifndef EXAMPLES_SUBJECTS_SORT_H
#define EXAMPLES_SUBJECTS_SORT_H

#include <stddef.h>

/* Sorts the items, and returns how often that compared one with a pivot. */
size_t quicksort(int *items, size_t len);

#endif
