#include "config/corpus.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_SAMPLE_BYTES = 1 << 20,
    MOST_CORPUS_BYTES = 64 << 20,
    MOST_DICTIONARY_BYTES = 4 << 20,
    /* It ends a cycle of links. */
    DEEPEST_FOLDER = 16
};

typedef struct loader {
    qn_corpus *corpus;
    size_t bytes;
    uint64_t cut;
    uint64_t left_out;
    qn_text *error;
} loader;

static void load_sample(loader *self, const char *path) {
    if (self->bytes >= MOST_CORPUS_BYTES) {
        self->left_out++;
        return;
    }
    FILE *file = fopen(path, "rbe");
    char *bytes = qn_allocated(malloc(MOST_SAMPLE_BYTES + 1));
    const size_t len = file != NULL ? fread(bytes, 1, MOST_SAMPLE_BYTES + 1, file) : 0;
    if (file == NULL || ferror(file)) {
        qn_text_format(self->error, "corpus: %s: %s", path, strerror(errno));
    } else if (len > 0) {
        qn_text sample = {0};
        qn_text_add_bytes(&sample, bytes, QN_MIN(len, (size_t)MOST_SAMPLE_BYTES));
        *QN_PUSH(&self->corpus->samples) = sample;
        self->bytes += len;
        self->cut += len > MOST_SAMPLE_BYTES;
    }
    if (file != NULL) {
        (void)fclose(file);
    }
    free(bytes);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void load_samples(loader *self, const char *path, int depth) {
    struct stat about;
    struct dirent **entries = NULL;
    const bool exists = stat(path, &about) == 0;
    if (!exists || !S_ISDIR(about.st_mode)) {
        if (depth == 0 || (exists && S_ISREG(about.st_mode))) {
            load_sample(self, path);
        }
        return;
    }
    const int count =
        depth < DEEPEST_FOLDER ? scandir(path, &entries, is_visible, compare_names) : 0;
    if (count < 0) {
        qn_text_format(self->error, "corpus: %s: %s", path, strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        qn_text inner = {0};
        qn_text_format(&inner, "%s/%s", path, entries[i]->d_name);
        if (self->error->len == 0) {
            load_samples(self, inner.items, depth + 1);
        }
        QN_RELEASE(&inner);
        free(entries[i]);
    }
    free(entries);
}

static void load_corpus(loader *self, const char *path) {
    const size_t before = self->corpus->samples.len + self->left_out;
    load_samples(self, path, 0);
    if (self->error->len == 0 && self->corpus->samples.len + self->left_out == before) {
        qn_text_format(self->error, "corpus: %s is empty, or has only empty files", path);
    }
}

static void load_dictionary(loader *self, const char *path) {
    qn_text text = {0};
    qn_text why = {0};
    if (!qn_read_file(path, MOST_DICTIONARY_BYTES, &text, &why) ||
        !qn_parse_dictionary(&self->corpus->words, &text, path, &why)) {
        qn_text_format(self->error, "dictionary: %s", why.items);
    }
    QN_RELEASE(&text);
    QN_RELEASE(&why);
}

/* A name may have colons of its own, so each path is the longest that exists. */
static void load_each(loader *self, const char *paths,
                      void (*load)(loader *self, const char *path)) {
    for (const char *at = paths; at != NULL && *at != '\0' && self->error->len == 0;) {
        qn_text path = {0};
        qn_text_add(&path, at);
        for (const char *colon;
             access(path.items, F_OK) != 0 && (colon = strrchr(path.items, ':')) != NULL;) {
            qn_text_truncate(&path, (size_t)(colon - path.items));
        }
        if (path.len > 0) {
            load(self, path.items);
        }
        at += path.len + (at[path.len] == ':');
        QN_RELEASE(&path);
    }
}

bool qn_corpus_load(qn_corpus *corpus, const char *samples, const char *dictionaries,
                    qn_text *error) {
    loader self = {.corpus = corpus, .error = error};
    load_each(&self, samples, load_corpus);
    load_each(&self, dictionaries, load_dictionary);
    if (self.cut > 0) {
        qn_text_add_count(&corpus->remarks, self.cut, "sample");
        qn_text_format(&corpus->remarks, " had to be cut to %d MB\n", MOST_SAMPLE_BYTES >> 20);
    }
    if (self.left_out > 0) {
        qn_text_add_count(&corpus->remarks, self.left_out, "sample");
        qn_text_format(&corpus->remarks, " had to be left out, past %d MB in all\n",
                       MOST_CORPUS_BYTES >> 20);
    }
    return error->len == 0;
}

void qn_corpus_release(qn_corpus *corpus) {
    qn_texts_release(&corpus->samples);
    qn_texts_release(&corpus->words);
    qn_texts_release(&corpus->constants);
    QN_RELEASE(&corpus->remarks);
}
