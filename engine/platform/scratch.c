#include "platform/scratch.h"

#include "platform/supervisor.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS = 16,
    WALK = FTW_DEPTH | FTW_PHYS | FTW_MOUNT
};

bool qn_scratch_make(qn_scratch *scratch) {
    const char *base = getenv("TMPDIR");
    char *made = NULL;
    if (asprintf(&made, "%s/quench-XXXXXX", base != NULL && base[0] != '\0' ? base : P_tmpdir) <
            0 ||
        mkdtemp(made) == NULL) {
        return false;
    }
    scratch->folder = realpath(made, NULL);
    return scratch->folder != NULL &&
           asprintf(&scratch->input_path, "%s/input", scratch->folder) > 0;
}

bool qn_scratch_put_input(const qn_scratch *scratch, const void *input, size_t len) {
    unlink(scratch->input_path);
    FILE *file = fopen(scratch->input_path, "wbe");
    return file != NULL && (len == 0 || fwrite(input, len, 1, file) == 1) && fclose(file) == 0;
}

static bool is_outsized(const struct stat *about) {
    return (uint64_t)about->st_blocks * S_BLKSIZE > (uint64_t)QN_MOST_OUTPUT_MB << 20;
}

/* They are here because nftw passes no context. */
static const qn_scratch *surveyed;
static qn_scratch_contents contents;

static int count_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)place;
    if (strcmp(path, surveyed->input_path) != 0) {
        ++*(kind == FTW_F ? &contents.files : &contents.others);
        contents.has_outsized_file |= kind == FTW_F && is_outsized(about);
    }
    return 0;
}

qn_scratch_contents qn_scratch_survey(const qn_scratch *scratch) {
    surveyed = scratch;
    contents = (qn_scratch_contents){0};
    nftw(scratch->folder, count_entry, OPEN_FOLDERS, WALK);
    return contents;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about;
    (void)kind;
    (void)place;
    (void)remove(path);
    return 0;
}

void qn_scratch_remove(const qn_scratch *scratch) {
    if (scratch->folder != NULL) {
        nftw(scratch->folder, remove_entry, OPEN_FOLDERS, WALK);
    }
}

bool qn_is_outsized_file(const qn_scratch *scratch, const char *link) {
    char path[PATH_MAX] = "";
    struct stat about;
    return readlink(link, path, sizeof path - 1) > 0 &&
           strncmp(path, scratch->folder, strlen(scratch->folder)) == 0 &&
           strcmp(path, scratch->input_path) != 0 && stat(link, &about) == 0 && is_outsized(&about);
}
