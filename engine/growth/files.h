/* What a study of growth puts in the store as it goes, and takes from it. With no store, nothing.
 */
#ifndef QN_GROWTH_FILES_H
#define QN_GROWTH_FILES_H

#include "growth/corpus.h"
#include "growth/subject.h"
#include "store/store.h"

/* `saved` has the family's pattern or series, and gets the rest. The family gets its path. */
void qn_keep_family(qn_subject *subject, const qn_slow_family *family, qn_saved_case *saved,
                    qn_way *way);

typedef struct qn_pattern_file {
    qn_text path;
    size_t place; /* among the patterns that the hunt was given; 0 for one that it wrote */
} qn_pattern_file;

/* The files of the patterns that a hunt goes on from. All zeros is empty. */
typedef struct qn_pattern_files {
    qn_index seen;                /* the paths that were ever read or written */
    QN_VEC(qn_pattern_file) held; /* those that are this hunt's to delete */
    bool has_failed;
} qn_pattern_files;

/* Adds the patterns that the store has and that were not seen before. Returns how many. */
size_t qn_take_patterns(qn_pattern_files *files, const qn_subject *subject, qn_trees *given);
/* Saves the corpus. Of the files that it has no use for, it deletes only those whose patterns were
 * among the first `tried` that the hunt was given. */
void qn_keep_patterns(qn_pattern_files *files, qn_subject *subject, qn_pattern_corpus *corpus,
                      size_t tried);
void qn_pattern_files_release(qn_pattern_files *files);

#endif
