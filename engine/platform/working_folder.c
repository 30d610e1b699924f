/* The scratch folder has a mirror of the real directory and of those above it, so that `..` works.
 * They are empty but for the links. */
#include "platform/working_folder.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* What stands round a path in --x=path, in a list of paths, in @file, or in a script for a shell.
 */
static const char separators[] = "=:,;@<>|&()'\" \t\n";

typedef struct mirror {
    char root[PATH_MAX]; /* stands for / */
    char here[PATH_MAX]; /* the real directory, with no slash at its end */
} mirror;

static bool is_mirrored(const mirror *self, const char *folder) {
    const size_t len = strlen(folder);
    return strncmp(self->here, folder, len) == 0 &&
           (self->here[len] == '/' || self->here[len] == '\0');
}

static void link_entry(const mirror *self, const char *folder, const char *name) {
    char real[PATH_MAX];
    char link[PATH_MAX];
    if (snprintf(real, sizeof real, "%s/%s", folder, name) < PATH_MAX &&
        snprintf(link, sizeof link, "%s%s", self->root, real) < PATH_MAX &&
        access(real, F_OK) == 0) {
        (void)!symlink(real, link); /* it may be there already */
    }
}

static void link_entries(const mirror *self, const char *folder) {
    DIR *entries = opendir(folder[0] != '\0' ? folder : "/");
    if (entries == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
        link_entry(self, folder, entry->d_name);
    }
    closedir(entries);
}

/* Follows a relative path, and links the step by which it leaves the mirrored folders. If it ends
 * in one of them, all that is in that is linked. */
static void link_path(const mirror *self, const char *path, size_t len) {
    char steps[PATH_MAX];
    char folder[PATH_MAX];
    if (len == 0 || len >= sizeof steps || path[0] == '/') {
        return;
    }
    (void)snprintf(steps, sizeof steps, "%.*s", (int)len, path);
    memcpy(folder, self->here, sizeof folder);
    char *rest = NULL;
    for (char *step = strtok_r(steps, "/", &rest); step != NULL;
         step = strtok_r(NULL, "/", &rest)) {
        const size_t end = strlen(folder);
        if (strcmp(step, "..") == 0 && end > 0) {
            *strrchr(folder, '/') = '\0';
        } else if (strcmp(step, "..") != 0 && strcmp(step, ".") != 0 && strcmp(step, "*") != 0) {
            (void)snprintf(folder + end, sizeof folder - end, "/%s", step);
            if (!is_mirrored(self, folder)) {
                folder[end] = '\0';
                link_entry(self, folder, step);
                return;
            }
        }
    }
    link_entries(self, folder);
}

static void link_paths_in(const mirror *self, const char *text) {
    for (const char *part = text; *part != '\0'; part += strspn(part, separators)) {
        const size_t len = strcspn(part, separators);
        /* A path may have separators in it, and may follow a letter, as in -Iinclude. */
        const size_t lens[] = {len, strcspn(part, ":,"), strlen(part)};
        for (size_t i = 0; i < sizeof lens / sizeof *lens; i++) {
            const size_t flag = part[0] == '-' && lens[i] > 2 ? 2 : 0;
            if (i == 0 || lens[i] > lens[i - 1]) {
                link_path(self, part + flag, lens[i] - flag);
            }
        }
        part += len;
    }
}

bool qn_enter_working_folder(const char *scratch, const char *const *words) {
    mirror self;
    char folder[PATH_MAX];
    if (getcwd(self.here, sizeof self.here) == NULL) {
        return chdir(scratch) == 0; /* it has been deleted, so no path leads anywhere */
    }
    if (strcmp(self.here, "/") == 0) {
        self.here[0] = '\0';
    }
    if (snprintf(self.root, sizeof self.root, "%s/root", scratch) >= PATH_MAX ||
        snprintf(folder, sizeof folder, "%s%s/", self.root, self.here) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = folder + strlen(self.root); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, S_IRWXU);
        *slash = '/';
    }
    for (const char *const *word = words; *word != NULL; word++) {
        link_paths_in(&self, *word);
    }
    for (char **variable = environ; *variable != NULL; variable++) {
        const char *value = strchr(*variable, '=');
        const size_t len = value != NULL ? (size_t)(value - *variable) + 1 : 0;
        if (memmem(*variable, len, "PATH=", strlen("PATH=")) != NULL ||
            memmem(*variable, len, "OPTIONS=", strlen("OPTIONS=")) != NULL) {
            link_paths_in(&self, *variable + len);
        }
    }
    return chdir(folder) == 0;
}
