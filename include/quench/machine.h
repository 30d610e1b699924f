/* State machines: sequences of commands on a real system and a model of it. docs/machines.md has a
 * whole one.
 *
 * All its functions get the state, which holds both. They may draw, assert and give targets. */
#ifndef QUENCH_MACHINE_H
#define QUENCH_MACHINE_H

#include <quench/steer.h>

QN_BEGIN_DECLS_

typedef struct qn_command {
    const char *name;
    /* Draws its arguments, calls the system, checks it against the model, and updates that. */
    void (*run)(void *state);
    double weight;                   /* its odds among random commands; 0 means 1 */
    bool (*when)(const void *state); /* its precondition; may be NULL */
    /* With this, `run` leaves the model alone, and gives its arguments and its result to QN_KEEP.
     * This applies them to a copy of the model, and says whether the result is right for that. */
    bool (*fits)(void *model, const void *kept);
} qn_command;

/* QN_COMMAND(push), or QN_COMMAND(pop, .when = has_items, .weight = 2). */
#ifdef __cplusplus
#define QN_COMMAND(...) QN_COMMAND_(__VA_ARGS__, .none, .none, .none, )
#define QN_COMMAND_(function, first, second, third, ...) \
    qn_command_of_(#function, function,                  \
                   {qn_command_key_{} first, qn_command_key_{} second, qn_command_key_{} third})
#else
#define QN_COMMAND(...) QN_COMMAND_(__VA_ARGS__, )
#define QN_COMMAND_(function, ...) \
    { .name = #function, .run = function, __VA_ARGS__ }
#endif

#define QN_CALL_NUMBERS 4

/* One call of a sequence that you write or edit: {.command = "push", .numbers = {5}}. */
typedef struct qn_command_call {
    const char *command;
    /* For the command's first draws of single numbers, enums and items of pools, in order. A case's
     * items are numbered from 0 as they are added. Its other draws stay as they were, or are
     * random. */
    long double numbers[QN_CALL_NUMBERS];
    /* In what a neighbor gets, the number of the first item that the call added, or -1. The items
     * of the calls that it adds are numbered on from the last of those. */
    int64_t item;
    const void *origin_;
} qn_command_call;

QN_LIST_TYPE(qn_sequence, qn_command_call);

typedef struct qn_machine {
    const qn_command *commands;
    size_t command_count;
    size_t state_size;   /* not 0 */
    size_t max_commands; /* in one case; 0 means 50 */

    /* Each may be NULL. */
    void (*set_up)(void *state);    /* the state starts as zeros */
    void (*invariant)(void *state); /* after the set-up and each command */
    void (*tear_down)(void *state); /* however the case ends, unless its process dies */

    /* As qn_starting_from and qn_add_neighbor have them. The neighbor's value is a qn_sequence. A
     * call that cannot run is left out. */
    const qn_sequence *starts;
    size_t start_count;
    qn_neighbor_fn *neighbor;
    void *neighbor_user;

    /* For commands with `.fits`: the part of the state that is the model. It is copied as bytes. */
    size_t model_offset;
    size_t model_size;
} qn_machine;

/* In C, for those two: QN_MODEL(state, model). */
#define QN_MODEL(type, member) \
    .model_offset = offsetof(type, member), .model_size = sizeof(((type *)qn_nowhere_)->member)

/* In C, for the first two members: QN_COMMANDS(QN_COMMAND(push), QN_COMMAND(pop)). */
#define QN_COMMANDS(...)                           \
    .commands = (const qn_command[]){__VA_ARGS__}, \
    .command_count = sizeof((qn_command[]){__VA_ARGS__}) / sizeof(qn_command)

/* Draws and runs a sequence of commands. Returns the state, which is torn down when the case ends.
 * For a state with constructors, cxx.h has qn_run_machine<State>.
 */
#define qn_run_machine(...) qn_run_machine_(sizeof(qn_machine), __VA_ARGS__)
QN_API_ void *qn_run_machine_(size_t machine_size, const qn_machine *machine);

/* What the running command returned, for the report. Like a note, it is formatted for the final
 * case only. */
QN_API_ void qn_returned(const char *format, ...) QN_PRINTF_(1, 2);

/* Keeps a copy of a value, such as a struct, for the running command's `.fits`. */
#define QN_KEEP(value) qn_keep_result_(&(value), sizeof(value))
QN_API_ void qn_keep_result_(const void *value, size_t size);

/* Things that earlier commands made, such as handles or live keys. A later command stays with the
 * one that it drew, however the sequence is edited; if that is no longer made, the command is left
 * out. */
typedef struct qn_pool qn_pool;

/* An empty pool, which lives until the case ends. */
#define QN_POOL(type) qn_pool_of(QN_TYPE(type))
QN_API_ qn_pool *qn_pool_of(qn_type type);

#define QN_POOL_ADD(pool, ...) \
    qn_pool_add(pool, QN_TYPE_OF_(__VA_ARGS__), QN_ADDRESS_OF_(__VA_ARGS__))
QN_API_ void qn_pool_add(qn_pool *pool, qn_type type, const void *item);

QN_API_ size_t qn_pool_len(const qn_pool *pool);
/* The address of an item, for a tear-down or an invariant. NULL past the last. */
QN_API_ const void *qn_pool_at(const qn_pool *pool, size_t index);

/* Generators of one of the items; the second takes it out. A case that draws from an empty pool is
 * discarded, so give the command a precondition. A number prints as itself, and any other item as
 * the number of the call that added it: #3. */
QN_API_ const qn_gen *qn_from_pool(qn_pool *pool);
QN_API_ const qn_gen *qn_take_from_pool(qn_pool *pool);

QN_END_DECLS_

#ifdef __cplusplus
/* C++17 has no designated initializers, so `.when = f` is an assignment that gives a part of a
 * command. */
/* NOLINTBEGIN(misc-unconventional-assign-operator) */
struct qn_command_key_ {
    struct {
        constexpr qn_command operator=(double value) const {
            return {nullptr, nullptr, value, nullptr, nullptr};
        }
    } weight;
    struct {
        constexpr qn_command operator=(bool (*value)(const void *state)) const {
            return {nullptr, nullptr, 0, value, nullptr};
        }
    } when;
    struct {
        constexpr qn_command operator=(bool (*value)(void *model, const void *kept)) const {
            return {nullptr, nullptr, 0, nullptr, value};
        }
    } fits;
    qn_command none;
};
/* NOLINTEND(misc-unconventional-assign-operator) */

constexpr qn_command qn_command_of_(const char *name, void (*run)(void *state),
                                    std::initializer_list<qn_command> parts) {
    qn_command whole = {name, run, 0, nullptr, nullptr};
    for (const qn_command &part : parts) {
        whole.weight += part.weight;
        whole.when = part.when != nullptr ? part.when : whole.when;
        whole.fits = part.fits != nullptr ? part.fits : whole.fits;
    }
    return whole;
}
#endif

#endif
