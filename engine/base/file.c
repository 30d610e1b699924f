#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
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

bool qn_write_all(int descriptor, const void *bytes, size_t len) {
    for (size_t done = 0; done < len;) {
        const ssize_t written = write(descriptor, (const char *)bytes + done, len - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static bool write_through(const char *path, const void *bytes, size_t len, bool syncs) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    const bool is_written =
        qn_write_all(descriptor, bytes, len) && (!syncs || fdatasync(descriptor) == 0);
    return close(descriptor) == 0 && is_written;
}

bool qn_write_file(const char *path, const void *bytes, size_t len, qn_text *error) {
    struct stat old;
    const bool is_plain = lstat(path, &old) != 0 || S_ISREG(old.st_mode);
    const char *slash = strrchr(path, '/');
    qn_text draft = {0};
    qn_text_format(&draft, "%.*s.quench-%ld.tmp", slash != NULL ? (int)(slash + 1 - path) : 0, path,
                   (long)getpid());
    const bool is_written = is_plain ? qn_make_folders(path) &&
                                           write_through(draft.items, bytes, len, true) &&
                                           rename(draft.items, path) == 0
                                     : write_through(path, bytes, len, false);
    if (!is_written) {
        qn_text_format(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft.items);
    }
    QN_RELEASE(&draft);
    return is_written;
}
