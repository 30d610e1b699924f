#include "sort.h"

/* The partition is three-way, so equal items are cheap. The weakness is the choice of pivot. */
size_t quicksort(int *items, size_t len) {
    if (len < 2) {
        return 0;
    }
    const int pivot = items[0];
    size_t equal = 0; /* where the items that equal the pivot begin, and the greater ones */
    size_t greater = 1;
    for (size_t i = 1; i < len; i++) {
        const int item = items[i];
        if (item <= pivot) {
            items[i] = items[greater];
            items[greater++] = pivot;
        }
        if (item < pivot) {
            items[equal++] = item;
        }
    }
    return len - 1 + quicksort(items, equal) + quicksort(items + greater, len - greater);
}
