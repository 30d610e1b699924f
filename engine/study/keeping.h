/* What a study of growth puts in the store as it goes, and takes from it. With no store, nothing.
 */
#ifndef QN_STUDY_KEEPING_H
#define QN_STUDY_KEEPING_H

#include "store/store.h"
#include "study/subject.h"

/* Gives it its path. One that has a path came from a file, which stays as its user left it. */
void qn_keep_family(qn_subject *subject, qn_slow_family *family);

/* The files of the patterns that a hunt goes on from. All zeros is empty. */
typedef struct qn_pattern_files {
    qn_index seen; /* the paths that were ever read or written */
    qn_texts held; /* those that are this hunt's to delete */
    bool has_failed;
} qn_pattern_files;

/* Adds the patterns, and the families', that the store has and that were not seen before. Returns
 * how many. */
size_t qn_take_patterns(qn_pattern_files *files, const qn_subject *subject, qn_trees *patterns);
/* Saves these, and deletes the files of those that they have replaced. */
void qn_keep_patterns(qn_pattern_files *files, qn_subject *subject, const qn_trees *patterns);
void qn_pattern_files_release(qn_pattern_files *files);

#endif
