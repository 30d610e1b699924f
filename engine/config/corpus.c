#include "config/corpus.h"

#include "base/file.h"
#include "base/folder.h"

#include <unistd.h>

enum {
    /* A search keeps its samples in memory. */
    MOST_SAMPLE_BYTES = 1 << 20,
    MOST_CORPUS_BYTES = 64 << 20,
    MOST_DICTIONARY_BYTES = 4 << 20
};

typedef struct loader {
    qn_corpus *corpus;
    qn_file_list files;
    qn_text *error;
} loader;

static void list_samples(loader *self, const char *path) {
    qn_text why = {0};
    if (!qn_list_files(&self->files, path, &why)) {
        qn_text_format(self->error, "corpus: %s", why.items);
    } else if (!qn_has_files(path)) {
        qn_text_format(self->error, "corpus: %s is empty", path);
    }
    QN_RELEASE(&why);
}

/* A file that cannot be read is left for qn_run_samples to complain of. */
static void load_samples(qn_corpus *corpus) {
    size_t bytes = 0;
    uint64_t partial = 0;
    for (const qn_text *path = corpus->paths.items; path < QN_END(&corpus->paths); path++) {
        qn_text sample = {0};
        qn_text ignored = {0};
        partial += bytes >= MOST_CORPUS_BYTES ||
                   !qn_read_file(path->items, MOST_SAMPLE_BYTES, &sample, &ignored);
        qn_text_truncate(&sample, QN_MIN(sample.len, (size_t)MOST_SAMPLE_BYTES));
        bytes += sample.len;
        if (sample.len > 0) {
            *QN_PUSH(&corpus->samples) = sample;
        } else {
            QN_RELEASE(&sample);
        }
        QN_RELEASE(&ignored);
    }
    if (partial > 0) {
        qn_text_add(&corpus->remarks, "the search did not start from the whole of ");
        qn_text_add_count(&corpus->remarks, partial, "sample");
        qn_text_format(&corpus->remarks, ", since it holds %d MB of each and %d MB in all\n",
                       MOST_SAMPLE_BYTES >> 20, MOST_CORPUS_BYTES >> 20);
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

bool qn_corpus_list(qn_corpus *corpus, const char *samples, qn_text *error) {
    loader self = {.corpus = corpus, .error = error};
    load_each(&self, samples, list_samples);
    QN_SWAP(&corpus->paths, &self.files.paths);
    qn_file_list_release(&self.files);
    return error->len == 0;
}

bool qn_corpus_load(qn_corpus *corpus, const char *dictionaries, qn_text *error) {
    load_samples(corpus);
    load_each(&(loader){.corpus = corpus, .error = error}, dictionaries, load_dictionary);
    return error->len == 0;
}

void qn_corpus_release(qn_corpus *corpus) {
    qn_texts_release(&corpus->paths);
    qn_texts_release(&corpus->samples);
    qn_texts_release(&corpus->words);
    qn_texts_release(&corpus->constants);
    QN_RELEASE(&corpus->remarks);
}
