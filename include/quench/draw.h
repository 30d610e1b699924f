/* Drawing values in a property, a builder or a neighbor.
 *
 * A drawn value is the property's own to overwrite, and lives until the case ends. Its name is how
 * it is printed, and how it is told from the other draws when a case is edited. */
#ifndef QUENCH_DRAW_H
#define QUENCH_DRAW_H

#include <quench/checks.h>
#include <quench/gen.h>

QN_BEGIN_DECLS_

/* Declares `type name` and gives it a value of the generator, which must give that type. */
#define QN_DRAW(type, name, ...)                                      \
    type name;                                                        \
    QN_CHECK_DRAW_(QN_CODE_OF_(name), QN_GIVEN_BY_("", #__VA_ARGS__), \
                   #name " is declared as " #type, #__VA_ARGS__);     \
    QN_DRAW_ONE_(name, #type, __VA_ARGS__)

/* Declares `name` with the members `items` and `len`, for qn_list and qn_bytes. */
#define QN_DRAW_LIST(item_type, name, ...)                                       \
    struct {                                                                     \
        item_type *items;                                                        \
        size_t len;                                                              \
        QN_AS_RANGE_(item_type)                                                  \
    } name;                                                                      \
    QN_CHECK_DRAW_(QN_CODE_OF_(*name.items), QN_ITEMS_GIVEN_BY_(#__VA_ARGS__),   \
                   #name " is declared as a list of " #item_type, #__VA_ARGS__); \
    QN_DRAW_(name, #item_type, *name.items, true, __VA_ARGS__)

/* A list whose items are drawn as the property goes, so that each can depend on what happened:
 *
 *     QN_OPEN_LIST(calls, 0, 100);
 *     while (qn_more(&calls)) {
 *         QN_DRAW(int, key, qn_int(0, 9));
 *     }
 *
 * If the loop is left early, later draws count as part of its last turn. */
typedef struct qn_open_list {
    const char *name_;
    size_t min_len_;
    size_t max_len_;
    uint64_t id_;
} qn_open_list;

#define QN_OPEN_LIST(name, min_len, max_len) qn_open_list name = {#name, min_len, max_len, 0}
/* Whether the list takes another turn. */
QN_API_ bool qn_more(qn_open_list *list);

typedef struct qn_draw_site_ {
    const char *name;
    const char *file;
    int line;
    bool is_list;
    qn_type type; /* of the items, for a list */
} qn_draw_site_;

#define QN_DRAW_ONE_(name, type_name, ...) QN_DRAW_(name, type_name, name, false, __VA_ARGS__)
#define QN_DRAW_(name, type_name, lvalue, is_list, ...)                            \
    do {                                                                           \
        static const qn_draw_site_ qn_site_ = {#name, __FILE__, __LINE__, is_list, \
                                               QN_TYPE_INIT_(type_name, lvalue)};  \
        qn_draw_(&qn_site_, __VA_ARGS__, &(name));                                 \
    } while (0)
QN_API_ void qn_draw_(const qn_draw_site_ *site, const qn_gen *gen, void *out);

QN_END_DECLS_

#endif
