#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

static int is_wanted(const struct dirent *entry) {
    static const char *const unwanted[] = {".", "..", ".git", ".hg", ".svn"};
    for (size_t i = 0; i < QN_COUNT(unwanted); i++) {
        if (strcmp(entry->d_name, unwanted[i]) == 0) {
            return false;
        }
    }
    return true;
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool add_path(qn_file_list *list, const char *path, bool is_top, qn_text *error);

static bool refuse(const char *path, const char *cause, qn_text *error) {
    qn_text_format(error, "%s: %s", path, cause);
    return false;
}

static bool add_entries(qn_file_list *list, const char *folder, qn_text *error) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_wanted, compare_names);
    bool is_valid = count >= 0 || refuse(folder, strerror(errno), error);
    for (int i = 0; i < count; i++) {
        qn_text path = {0};
        qn_text_format(&path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                       entries[i]->d_name);
        is_valid = is_valid && add_path(list, path.items, false, error);
        QN_RELEASE(&path);
        free(entries[i]);
    }
    free(entries);
    return is_valid;
}

/* Inside a folder, a link that leads nowhere is passed over, and so is a pipe or a device. */
static bool add_path(qn_file_list *list, const char *path, bool is_top, qn_text *error) {
    struct stat about;
    if (stat(path, &about) != 0) {
        return (!is_top && (errno == ENOENT || errno == ELOOP)) ||
               refuse(path, strerror(errno), error);
    }
    if (!S_ISDIR(about.st_mode) && !S_ISREG(about.st_mode)) {
        return !is_top || refuse(path, "it is neither a folder nor a plain file", error);
    }
    if (++*qn_index_count(&list->seen, qn_hash_mix(about.st_dev, about.st_ino)) > 1) {
        return true;
    }
    if (S_ISDIR(about.st_mode)) {
        return add_entries(list, path, error);
    }
    *QN_PUSH(&list->paths) = (qn_text){0};
    qn_text_add(QN_LAST(&list->paths), path);
    return true;
}

bool qn_list_files(qn_file_list *list, const char *path, qn_text *error) {
    return add_path(list, path, true, error);
}

void qn_file_list_release(qn_file_list *list) {
    qn_texts_release(&list->paths);
    qn_index_release(&list->seen);
}

bool qn_is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

bool qn_is_plain_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

bool qn_has_files(const char *path) {
    qn_file_list list = {0};
    qn_text error = {0};
    const bool has = !qn_list_files(&list, path, &error) || list.paths.len > 0;
    qn_file_list_release(&list);
    QN_RELEASE(&error);
    return has;
}
