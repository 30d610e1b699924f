/* Passing a struct to or from JSON, or a wire. One function serves a type in all four ways, by
 * passing each member with its key. So a new figure takes one line.
 *
 * What is read into must start as zeros. A member that JSON lacks, or has as another type, is read
 * as missing. Inside a list, keys are NULL. */
#ifndef QN_REPORT_CODEC_H
#define QN_REPORT_CODEC_H

#include "base/wire.h"
#include "run/figures.h"

#include <jansson.h>

typedef struct qn_codec {
    bool is_reading;
    qn_wire *wire; /* NULL for JSON */
    json_t *json;  /* the object or the array in hand */
    size_t next;   /* item of that array */
} qn_codec;

static inline bool qn_writes_json(const qn_codec *codec) {
    return codec->wire == NULL && !codec->is_reading;
}

static inline bool qn_reads_json(const qn_codec *codec) {
    return codec->wire == NULL && codec->is_reading;
}

/* For members whose JSON is not as they are stored. The first takes the value over. */
void qn_put_json(qn_codec *codec, const char *key, json_t *value);
json_t *qn_get_json(qn_codec *codec, const char *key);

void qn_pass_count(qn_codec *codec, const char *key, uint64_t *count);
void qn_pass_flag(qn_codec *codec, const char *key, bool *flag);
/* NaN is null. */
void qn_pass_number(qn_codec *codec, const char *key, double *number);
void qn_pass_numbers(qn_codec *codec, const char *key, qn_numbers *numbers);
/* An empty text is null. */
void qn_pass_text(qn_codec *codec, const char *key, qn_text *text);
/* A string in an array of `size` bytes. */
void qn_pass_chars(qn_codec *codec, const char *key, char *chars, size_t size);

/* These give a codec for what is inside. The first returns whether the object is there, and the
 * second how many items the list has. */
bool qn_pass_object(qn_codec *codec, const char *key, bool is_there, qn_codec *inner);
size_t qn_pass_list(qn_codec *codec, const char *key, size_t len, qn_codec *inner);

/* Passes the length of a vector, whose items the caller then passes to `list`. */
#define QN_PASS_LEN(codec, key, vec, list)                          \
    do {                                                            \
        (vec)->len = qn_pass_list(codec, key, (vec)->len, list);    \
        if ((codec)->is_reading) {                                  \
            QN_RESERVE(vec, (vec)->len);                            \
            memset((vec)->items, 0, (vec)->len *QN_ITEM_SIZE(vec)); \
        }                                                           \
    } while (0)

/* Passes a vector of structs, each as an object. */
#define QN_PASS_EACH(codec, key, vec, pass_members)        \
    do {                                                   \
        qn_codec items;                                    \
        qn_codec item;                                     \
        QN_PASS_LEN(codec, key, vec, &items);              \
        for (size_t each = 0; each < (vec)->len; each++) { \
            qn_pass_object(&items, NULL, true, &item);     \
            pass_members(&item, &(vec)->items[each]);      \
        }                                                  \
    } while (0)

/* Passes a pointer to a struct, which may be NULL. */
#define QN_PASS_OPTIONAL(codec, key, pointer, pass_members)                               \
    do {                                                                                  \
        qn_codec object;                                                                  \
        if (qn_pass_object(codec, key, (pointer) != NULL, &object)) {                     \
            (pointer) = (codec)->is_reading ? QN_NEW(__typeof__(*(pointer))) : (pointer); \
            pass_members(&object, pointer);                                               \
        }                                                                                 \
    } while (0)

#endif
