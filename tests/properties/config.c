/* Whatever a config file holds, it is read or else refused by its name. */
#include "config/settings.h"

#include <quench/quench.h>

#include <stdio.h>
#include <unistd.h>

static const char *const pieces[] = {
    "steps", "annealing", "schedule", "properties", "format", "1",   "none", "linear",
    ": ",    ", ",        "\n",       "\n  ",       "- ",     "{",   "}",    "[",
    "]",     "&a ",       "*a ",      "<<",         "? ",     "---", "'",    "\xff",
};

static void release_source(void *source) {
    qn_source_release(source);
}

QN_FORALL_TARGETED(any_config_is_read_or_refused, .steps = 3000, .max_shrinks = 500) {
    QN_DRAW(char *, text, qn_tokens(pieces, QN_COUNT(pieces), 0, 40));
    char path[32];
    (void)snprintf(path, sizeof path, "config-%ld.yaml", (long)getpid());
    FILE *file = fopen(path, "w");
    QN_ASSERT(file != NULL);
    QN_ASSERT(fputs(text, file) >= 0 && fclose(file) == 0);

    qn_source *source = qn_alloc(sizeof *source);
    qn_defer(release_source, source);
    qn_text error = {0};
    const bool is_read = qn_source_read_config(source, path, &error);
    qn_defer(free, error.items);
    QN_ASSERT_EQ(unlink(path), 0);

    QN_ASSERT_EQ(is_read, error.len == 0);
    QN_ASSERT(is_read || strncmp(error.items, path, strlen(path)) == 0);
    qn_maximize_as("settings", source->assignments.len);
    qn_maximize_as("valid bytes", is_read ? strlen(text) : 0);
}
