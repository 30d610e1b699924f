/* The store: a folder with a folder of saved cases for each property. Any number of programs may
 * use one at once. A file that cannot be read is never replaced. */
#ifndef QN_STORE_STORE_H
#define QN_STORE_STORE_H

#include "archive/archive.h"
#include "store/saved_case.h"

#define QN_DEFAULT_STORE ".quench"

typedef QN_VEC(qn_saved_case) qn_saved_cases;

/* Reads the cases in a property's folder, in the order of their files' names. Each that cannot be
 * read adds a line to `complaints`. */
void qn_store_load(const char *store, const char *property, qn_saved_cases *cases,
                   qn_text *complaints);
/* The same for a part of them, by their files' names. A finding is evidence against the code, which
 * every run must check. The other cases only give a search a head start. */
void qn_store_load_findings(const char *store, const char *property, qn_saved_cases *cases,
                            qn_text *complaints);
void qn_store_load_head_starts(const char *store, const char *property, qn_saved_cases *cases,
                               qn_text *complaints);
/* The findings in all the folders but the `known`, which has the hashes of their paths. */
void qn_store_load_strays(const char *store, const qn_index *known, qn_saved_cases *cases);
/* Reads those cases in the folder of a file whose own files have `part` in their names. */
void qn_load_cases_beside(const char *path, const char *part, qn_saved_cases *cases);
/* All the cases of all the properties. */
void qn_store_load_all(const char *store, qn_saved_cases *cases, qn_text *complaints);
void qn_saved_cases_release(qn_saved_cases *cases);

typedef enum qn_saving {
    QN_SAVED,
    QN_KEPT_A_BETTER_ONE, /* or one as good */
    QN_NOT_SAVED
} qn_saving;

/* Sets the case's path. A best case replaces only a lesser one. */
qn_saving qn_store_save(const char *store, qn_saved_case *saved, qn_text *error);

/* Whether a case is one of its property's ranking, which is saved as a whole: hot_spots.c. */
bool qn_is_saved_hot_spot(const qn_saved_case *saved);
/* Ranks some hot spots of one property together with those that the store has, and keeps the
 * hottest. Each of these that is then in the store has its path; the others have none. */
bool qn_store_save_hot_spots(const char *store, qn_saved_case *spots, size_t count, qn_text *error);

/* Saves a failure that is still being shrunk, and then deletes the draft at `*path`, if that is
 * one.
 * `*path` becomes the new one's. */
void qn_store_draft(const char *store, qn_saved_case *saved, qn_text *path);

/* A quicker way, for a case that only seeds the next run. A file of that name is left as it is. */
bool qn_store_add(const char *store, qn_saved_case *saved, qn_text *error);
/* Saves the cases that are kept only to seed the next run, from a step on. */
bool qn_store_save_corpus(const char *store, const char *property, const qn_archive *archive,
                          uint64_t size, uint64_t from_step, qn_text *error);

/* Makes an empty case the best one of a record, with no values. */
void qn_saved_case_of_best(qn_saved_case *saved, const char *property, const qn_record *record,
                           const qn_tree *tree, uint64_t size);

/* Gives the file of a best case the score and the place that it has now, unless that file has
 * changed meanwhile. */
bool qn_store_rescore(const qn_saved_case *saved, double score, const char *place, qn_text *error);
/* Moves a case, with its attachments, to another property's folder, and gives it its new path. */
bool qn_store_move(const char *store, qn_saved_case *saved, const char *property, qn_text *error);
/* Deletes a case's file and its attachments. */
void qn_store_remove(const char *case_path);

/* Adds the path of the folder that has a saved case's attachments. */
void qn_text_add_attachments_folder(qn_text *folder, const char *case_path);
bool qn_store_copy_attachments(const char *from_case, const char *to_case, qn_text *error);

/* Adds the path of a property's folder, with no slash at its end. */
void qn_text_add_folder(qn_text *path, const char *store, const char *property);

#endif
