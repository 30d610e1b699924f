/* The `quench` command. */
#include "cli/entries.h"
#include "platform/supervisor.h"

/* cmake/embed.cmake makes these. */
extern const qn_embedded_file qn_fork_library, qn_python_speaker, qn_javascript_speaker;

int main(int argc, char **argv) {
    const qn_command_files files = {&qn_fork_library, &qn_python_speaker, &qn_javascript_speaker};
    return qn_command_main_(argc, argv, &files);
}
