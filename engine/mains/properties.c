/* The whole of the library quench::main. */
#include "platform/hooks/comparisons.h"

#include <quench/run.h>

__attribute__((used)) static const bool *const wanted = &qn_notes_comparisons;

int main(int argc, char **argv) {
    return qn_main(argc, argv);
}
