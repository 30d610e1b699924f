#include "base/file.h"

#include "base/hash.h"
#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool qn_make_folders(const char *path) {
    char *folder = qn_copy_string(path);
    bool are_made = true;
    for (char *slash = strchr(folder, '/'); slash != NULL && are_made;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        are_made = slash == folder || mkdir(folder, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    free(folder);
    return are_made;
}

bool qn_is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool qn_go_to_folder(const char *folder) {
    return folder == NULL || chdir(folder) == 0;
}

static bool write_all(int descriptor, const void *bytes, size_t len, bool syncs) {
    for (size_t done = 0; done < len;) {
        const ssize_t written = write(descriptor, (const char *)bytes + done, len - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return !syncs || fdatasync(descriptor) == 0;
}

static bool write_through(const char *path, const void *bytes, size_t len, bool syncs) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    const bool is_written = write_all(descriptor, bytes, len, syncs);
    return close(descriptor) == 0 && is_written;
}

/* The file gets its name only once it is whole. Not every file system can do that. */
static bool write_unseen(const char *folder, const char *path, const void *bytes, size_t len,
                         bool syncs) {
    const int descriptor = qn_open_unnamed_file(folder);
    if (descriptor < 0) {
        return false;
    }
    const bool is_written =
        write_all(descriptor, bytes, len, syncs) && qn_name_file(descriptor, path);
    return close(descriptor) == 0 && is_written;
}

static bool replace_file(const char *path, const void *bytes, size_t len, bool syncs) {
    const char *slash = strrchr(path, '/');
    /* Programs on several machines may share a folder, and a process number. */
    uint32_t luck = 0;
    qn_get_entropy(&luck, sizeof luck);
    qn_text folder = {0};
    qn_text draft = {0};
    qn_text_format(&folder, "%.*s.", slash != NULL ? (int)(slash + 1 - path) : 0, path);
    qn_text_format(&draft, "%squench-%ld-%" PRIx32 ".tmp", folder.items, (long)getpid(), luck);
    const bool is_written = qn_make_folders(path) &&
                            (write_unseen(folder.items, draft.items, bytes, len, syncs) ||
                             write_through(draft.items, bytes, len, syncs)) &&
                            rename(draft.items, path) == 0;
    const int cause = errno;
    if (!is_written) {
        unlink(draft.items);
    }
    QN_RELEASE(&folder);
    QN_RELEASE(&draft);
    errno = cause;
    return is_written;
}

bool qn_write_file(const char *path, const void *bytes, size_t len, qn_durability durability,
                   qn_text *error) {
    struct stat old;
    const bool is_plain = lstat(path, &old) != 0 || S_ISREG(old.st_mode);
    const bool is_written = is_plain ? replace_file(path, bytes, len, durability == QN_ON_DISK)
                                     : write_through(path, bytes, len, false);
    if (!is_written) {
        qn_text_format(error, "cannot write %s: %s", path, strerror(errno));
    }
    return is_written;
}

bool qn_read_file(const char *path, size_t most_bytes, qn_text *bytes, qn_text *error) {
    FILE *file = fopen(path, "rbe");
    char chunk[BUFSIZ];
    while (file != NULL && !feof(file) && !ferror(file) && bytes->len <= most_bytes) {
        qn_text_add_bytes(bytes, chunk, fread(chunk, 1, sizeof chunk, file));
    }
    const bool is_read = file != NULL && !ferror(file);
    if (!is_read) {
        qn_text_format(error, "%s: %s", path, strerror(errno));
    } else if (bytes->len > most_bytes) {
        qn_text_format(error, "%s: it is past the limit of %zu bytes", path, most_bytes);
    }
    if (file != NULL) {
        (void)fclose(file);
    }
    return is_read && bytes->len <= most_bytes;
}

void qn_text_add_file_name(qn_text *path, const char *name) {
    enum {
        LONGEST = 100
    };
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    const size_t len = strlen(name);
    if (len == 0 || len > LONGEST || strspn(name, plain) < len || name[0] == '.' ||
        name[0] == '-') {
        /* The hash goes first, so that a suffix stays one. */
        qn_text_format(path, "%08" PRIx32 "+", (uint32_t)qn_hash_mix(0, qn_hash_string(name)));
    }
    for (const char *at = name + len - QN_MIN(len, (size_t)LONGEST); *at != '\0'; at++) {
        qn_text_add_bytes(path, strchr(plain, *at) != NULL ? at : "_", 1);
    }
}
