/* The old version of a comparison, from git. A clone that shares the objects leaves the user's
 * repository as it is, even if we are killed. */
#include "cli/compare.h"

#include "base/file.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NO_REVISION = 90,
    NO_CLONE = 91
};

/* Its arguments are the work tree, the revision and the command. Users' words stay arguments. */
static const char script[] =
    "commit=$(git rev-parse --verify --quiet --end-of-options \"$2^{commit}\") || exit 90\n"
    "prefix=$(git rev-parse --show-prefix) && top=$(git rev-parse --show-toplevel) &&\n"
    "unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE &&\n"
    "git init --quiet \"$1/tree\" &&\n"
    "(cd \"$top\" && cd \"$(git rev-parse --git-common-dir)\" && echo \"$PWD/objects\" &&\n"
    " { ! [ -f shallow ] || cp shallow \"$1/tree/.git\"; }) "
    ">\"$1/tree/.git/objects/info/alternates\" &&\n"
    "git -C \"$1/tree\" checkout --quiet --detach \"$commit\" &&\n"
    "mkdir -p \"$1/tree/$prefix\" && cd \"$1/tree/$prefix\" && printf %s \"$PWD\" >\"$1/here\" || "
    "exit 91\n"
    "sh -c \"$3\" >\"$1/log\" 2>&1 || { tail -n 30 \"$1/log\" >&2; exit 1; }\n";

/* Returns its exit status, or -1. */
static int run_words(const char *const *words) {
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execvp(words[0], (char *const *)words);
        _exit(NO_CLONE);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)
               ? WEXITSTATUS(status)
               : -1;
}

bool qn_build_revision(const qn_invocation *command, qn_text *work_tree, qn_text *here,
                       qn_text *error) {
    const char *base = getenv("TMPDIR");
    qn_text_format(work_tree, "%s/quench-XXXXXX", base != NULL && base[0] == '/' ? base : P_tmpdir);
    if (mkdtemp(work_tree->items) == NULL) {
        qn_text_format(error, "--revision: cannot make the folder %s", work_tree->items);
        QN_RELEASE(work_tree);
        return false;
    }
    const int status = run_words(
        (const char *const[]){"sh", "-c", script, "sh", work_tree->items, command->revision,
                              command->build != NULL ? command->build : "", NULL});
    if (status != 0) {
        qn_text_format(error,
                       status == NO_REVISION
                           ? "--revision: git has no commit %s here; in a shallow "
                             "clone, fetch it first"
                       : status == NO_CLONE ? "--revision: cannot check out %s"
                                            : "--build failed at the revision %s",
                       command->revision);
        return false;
    }
    qn_text path = {0};
    qn_text_format(&path, "%s/here", work_tree->items);
    qn_read_file(path.items, PATH_MAX, here, error);
    QN_RELEASE(&path);
    return error->len == 0;
}

void qn_remove_work_tree(qn_text *work_tree) {
    if (work_tree->len > 0) {
        run_words((const char *const[]){"rm", "-rf", "--", work_tree->items, NULL});
    }
    QN_RELEASE(work_tree);
}
