/* A program of the same project that knows nothing of Quench. */
#include "parser.h"

int main(void) {
    static const uint8_t ones[] = {1, 1, 1, 1, 1, 1, 1, 1};
    return parse(ones, sizeof ones) == (int)sizeof ones ? 0 : 1;
}
