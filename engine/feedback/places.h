/* What blocks of code are called.
 *
 * A block's id is made of its module's name and its offset there, so every run of one build agrees
 * on it, wherever the code is loaded. Its place, such as "parse_item at blocks.c:807", also
 * outlasts a rebuild. */
#ifndef QN_FEEDBACK_PLACES_H
#define QN_FEEDBACK_PLACES_H

#include "base/hash.h"
#include "base/text.h"
#include "platform/symbols.h"

/* Code whose blocks' ids are their addresses plus one number. */
typedef struct qn_code_range {
    uintptr_t start;
    uintptr_t size;
    uint64_t to_id;
} qn_code_range;

/* All zeros is ready for use. */
typedef struct qn_block_ids {
    qn_code_range latest;
    QN_VEC(qn_code_range) seen;
} qn_block_ids;

/* Makes the range that has an address the latest. */
void qn_find_code_range(qn_block_ids *ids, uintptr_t address);

static inline uint64_t qn_id_of_block(qn_block_ids *ids, uintptr_t address) {
    if (address - ids->latest.start >= ids->latest.size) {
        qn_find_code_range(ids, address);
    }
    return address + ids->latest.to_id;
}

/* 0 if this process has no such module. */
uintptr_t qn_address_of_block(uint64_t block);

/* The id at which the machine code of a block's function begins; 0 if that is not known. */
uint64_t qn_function_of_block(uint64_t block);

/* The places of blocks, each looked up once. All zeros is empty. */
typedef struct qn_places {
    bool has_folders; /* in the names of files */
    QN_VEC(uint64_t) wanted;
    qn_index starts; /* in `names` */
    qn_text names;
    qn_index file_starts; /* in `files` */
    qn_text files;
} qn_places;

/* Looking up many places takes about as long as one, so say first which will be asked for. */
void qn_places_want(qn_places *places, uint64_t block);
/* The text lasts until a block is asked for that was not wanted by now. */
const char *qn_place_of_block(qn_places *places, uint64_t block);
/* The whole path of its source file, once its place has been asked for; or an empty text. */
const char *qn_file_of_block(const qn_places *places, uint64_t block);
/* For such a place: where its function was inlined, or NULL. */
static inline const char *qn_inlining_place(const char *place) {
    const char *next = place + strlen(place) + 1;
    return next[0] != '\0' ? next : NULL;
}

void qn_places_release(qn_places *places);

void qn_text_add_place(qn_text *text, const qn_symbol *symbol, bool has_folders);
bool qn_in_same_function(const char *place, const char *other);
uint64_t qn_hash_of_function(const char *place);
/* Whether a place has a source line. Only such a one outlasts a rebuild for sure. */
bool qn_has_line(const char *place);
/* That line, or 0. */
int qn_line_of_place(const char *place);

/* A cause of slowness is a function and its nearest other caller. Callers that are not known match
 * any, and code that has no name is told apart by its offset. */
bool qn_is_same_cause(const qn_text *place, const qn_texts *callers, const qn_text *other_place,
                      const qn_texts *other_callers);

#endif
