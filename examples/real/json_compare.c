/* Finds a small JSON value that cJSON takes long to compare with its own copy. It is meant to fail.
 */
#include <cjson/cJSON.h>
#include <quench/quench.h>

typedef struct value value;
QN_PAIR_TYPE(member, char *, value *);

struct value {
    enum {
        NUMBER,
        ARRAY,
        OBJECT
    } kind;
    struct {
        member *items;
        size_t len;
    } members; /* an array does without their names */
};

static const qn_gen *containers(const qn_gen *inner, void *user) {
    (void)user;
    const qn_gen *members = qn_list(qn_pair(qn_string(0, 4), inner), 0, 8);
    return QN_UNION(value, kind, QN_VARIANT(ARRAY, QN_FIELD(value, members, members)),
                    QN_VARIANT(OBJECT, QN_FIELD(value, members, members)));
}

static cJSON *build(const value *from) {
    if (from == NULL) {
        return cJSON_CreateNumber(0);
    }
    cJSON *built = from->kind == ARRAY ? cJSON_CreateArray() : cJSON_CreateObject();
    for (size_t i = 0; i < from->members.len; i++) {
        cJSON_AddItemToObject(built, from->members.items[i].first,
                              build(from->members.items[i].second));
    }
    return built;
}

QN_FORALL_TARGETED(comparing_is_quick, .steps = 100000, .max_shrinks = 1000) {
    QN_DRAW(value *, json, qn_recursive(NULL, containers, NULL, 20));
    cJSON *original = build(json);
    cJSON *copy = cJSON_Duplicate(original, true);
    qn_meter_start();
    cJSON_Compare(original, copy, true);
    const double milliseconds = qn_meter_stop().cpu_ns / 1e6;
    cJSON_Delete(original);
    cJSON_Delete(copy);
    qn_maximize(milliseconds);
    QN_ASSERT_LT(milliseconds, 5);
}
