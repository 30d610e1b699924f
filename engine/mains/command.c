/* The `quench` command. */
#include "cli/entries.h"

int main(int argc, char **argv) {
    return qn_command_main_(argc, argv);
}
