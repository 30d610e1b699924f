/* The whole of the library quench::main. */
#include <quench/run.h>

int main(int argc, char **argv) {
    return qn_main(argc, argv);
}
