/* The program whose files each release leaves in a folder here. It is built to count blocks.
 *
 * Those files name these properties and draws, and it stands for a user's old program, which must
 * keep compiling. So add properties, but never change or remove one. */
#include <quench/quench.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Digests show what the property got, whatever Quench printed. They are utilities too. */

static uint32_t mix(uint32_t digest, uint64_t number) {
    return (uint32_t)(((digest ^ number) * UINT64_C(0x9E3779B97F4A7C15)) >> 32) + 1;
}

static uint32_t mix_text(uint32_t digest, const char *text) {
    for (; *text != '\0'; text++) {
        digest = mix(digest, (unsigned char)*text);
    }
    return mix(digest, 0);
}

static uint32_t mix_real(uint32_t digest, double real) {
    uint64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return mix(digest, isnan(real) ? 1 : bits);
}

static uint32_t mix_ints(uint32_t digest, const int *items, size_t len) {
    for (size_t i = 0; i < len; i++) {
        digest = mix(digest, (uint64_t)items[i]);
    }
    return mix(digest, len);
}

/* Declares NAME_fails and NAME_best, which share a body that returns a digest. The failure needs
 * the saved size as well as the saved choices. */
#define SAVED_BOTH_WAYS(name)                       \
    static uint32_t draw_##name(void);              \
    QN_FORALL(name##_fails) {                       \
        const uint32_t digest = draw_##name();      \
        qn_note("digest %" PRIu32, digest);         \
        QN_ASSERT(qn_size() < 60);                  \
    }                                               \
    QN_FORALL_TARGETED(name##_best, .steps = 200) { \
        qn_maximize(draw_##name());                 \
    }                                               \
    static uint32_t draw_##name(void)

SAVED_BOTH_WAYS(scalars) {
    QN_DRAW(bool, flag, qn_bool());
    QN_DRAW(int, whole, qn_int(-1000, 1000));
    QN_DRAW(int8_t, i8, qn_i8(INT8_MIN, INT8_MAX));
    QN_DRAW(int16_t, i16, qn_i16(INT16_MIN, -1));
    QN_DRAW(int32_t, i32, qn_i32(INT32_MIN, INT32_MAX));
    QN_DRAW(int64_t, i64, qn_i64(INT64_MIN, INT64_MAX));
    QN_DRAW(uint8_t, u8, qn_u8(100, UINT8_MAX));
    QN_DRAW(uint16_t, u16, qn_u16(0, UINT16_MAX));
    QN_DRAW(uint32_t, u32, qn_u32(0, UINT32_MAX));
    QN_DRAW(uint64_t, u64, qn_u64(UINT64_MAX / 2, UINT64_MAX));
    QN_DRAW(int, growing, qn_linear(5, 1000));
    QN_DRAW(double, real, qn_double(-1, 1));
    QN_DRAW(double, any, qn_any_double());
    QN_DRAW(int, five, QN_CONSTANT(int, 5));
    QN_DRAW(int, side, QN_ENUM("left", "right", "up", "down"));
    const int ints[] = {flag, whole, i8, i16, i32, u8, u16, growing, five, side};
    const uint32_t digest = mix(mix(mix_ints(u32, ints, COUNT(ints)), (uint64_t)i64), u64);
    return mix_real(mix_real(digest, real), any);
}

SAVED_BOTH_WAYS(lists) {
    QN_LIST_TYPE(int_list, int);
    QN_DRAW_LIST(int, plain, qn_list(qn_int(-300, 300), 2, 8));
    QN_DRAW_LIST(int, empty, qn_list(qn_int(0, 9), 0, 0));
    QN_DRAW_LIST(int, unique, qn_unique_list(qn_int(0, 9), 3, 8));
    QN_DRAW_LIST(int, order, qn_permutation(7));
    QN_DRAW_LIST(int_list, nested, qn_list(qn_list(qn_int(0, 99999), 0, 3), 2, 4));
    QN_DRAW_LIST(bool, flags, qn_list(qn_bool(), 4, 8));
    QN_DRAW_LIST(int, sides, qn_list(QN_ENUM("left", "right", "up"), 3, 6));
    QN_DRAW_LIST(double, reals, qn_list(qn_double(-10, 10), 2, 3));
    QN_DRAW_LIST(uint8_t, small, qn_list(qn_u8(1, 200), 2, 6));
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(8, 24));
    uint32_t digest = mix_ints(0, plain.items, plain.len);
    digest = mix_ints(digest, unique.items, unique.len);
    digest = mix_ints(digest, order.items, order.len);
    for (size_t i = 0; i < bytes.len; i++) {
        digest = mix(digest, bytes.items[i]);
    }
    return digest;
}

SAVED_BOTH_WAYS(texts) {
    /* Some are the start of others, so a text does not tell which words made it. */
    static const char *const words[] = {"if", "i", "f", "(", " ", "\n", "\"", "\xc3\xa9", "\xff"};
    QN_DRAW(char *, ascii, qn_string(6, 16));
    QN_DRAW(char *, empty, qn_string(0, 0));
    QN_DRAW(char *, digits, qn_string_of("10", 6, 12));
    QN_DRAW(char *, one_letter, qn_string_of("z", 1, 9));
    QN_DRAW(char *, repeated_letters, qn_string_of("abacab", 6, 12));
    QN_DRAW(char *, yaml_signs, qn_string_of("'\"\\:#-[{ \t\r\n\x01\x7f", 8, 16));
    QN_DRAW(char *, wide_letters, qn_string_of("a\xc3\xa9\xe2\x82\xac\xf0\x9f\x99\x82", 6, 12));
    QN_DRAW(char *, not_utf8, qn_string_of("x\xff\x80\xfe", 6, 12));
    QN_DRAW(char *, utf8, qn_utf8(8, 16));
    QN_DRAW(char *, tokens, qn_tokens(words, COUNT(words), 10, 16));
    QN_DRAW(char *, constant, QN_CONSTANT(char *, "as is"));
    QN_DRAW_LIST(char *, lines, qn_list(qn_string(1, 4), 2, 3));
    const char *const texts[] = {ascii,      empty,         digits,   one_letter, repeated_letters,
                                 yaml_signs, wide_letters,  not_utf8, utf8,       tokens,
                                 constant,   lines.items[1]};
    uint32_t digest = 0;
    for (size_t i = 0; i < COUNT(texts); i++) {
        digest = mix_text(digest, texts[i]);
    }
    return digest;
}

typedef struct record {
    int id;
    int corners[3];
    char name[8];
} record;

typedef struct shape {
    enum {
        DOT,
        CIRCLE,
        BOX
    } kind;
    double radius;
    int width;
} shape;

typedef struct node {
    int key;
    struct node *left;
    struct node *right;
} node;

static const qn_gen *branches(const qn_gen *subtree, void *user) {
    (void)user;
    return QN_STRUCT(node, QN_FIELD(node, key, qn_int(0, 99)), QN_FIELD(node, left, subtree),
                     QN_FIELD(node, right, subtree));
}

static uint32_t mix_tree(uint32_t digest, const node *tree) {
    return tree == NULL
               ? mix(digest, 0)
               : mix_tree(mix_tree(mix(digest, (uint64_t)tree->key), tree->left), tree->right);
}

SAVED_BOTH_WAYS(structures) {
    QN_PAIR_TYPE(entry, bool, int);
    QN_DRAW(record, item,
            QN_STRUCT(record, QN_FIELD(record, id, qn_int(1, 999)),
                      QN_FIELD(record, corners, qn_array(qn_int(0, 99), 3)),
                      QN_FIELD(record, name, qn_char_array(qn_string(1, 7), 8))));
    QN_DRAW(entry, pair, qn_pair(qn_bool(), qn_int(1, 99)));
    QN_DRAW_LIST(int *, optional, qn_list(qn_optional(qn_int(1, 9)), 5, 5));
    QN_DRAW_LIST(shape, shapes,
                 qn_list(QN_UNION(shape, kind, QN_EMPTY_VARIANT(DOT),
                                  QN_VARIANT(CIRCLE, QN_FIELD(shape, radius, qn_double(0, 9))),
                                  QN_VARIANT(BOX, QN_FIELD(shape, width, qn_int(1, 9)))),
                         5, 5));
    QN_DRAW_LIST(int, one_of, qn_list(QN_ONE_OF(qn_int(0, 9), qn_int(100, 109)), 4, 4));
    QN_DRAW_LIST(
        int, weighted,
        qn_list(QN_WEIGHTED({1, qn_int(0, 9)}, {0, qn_int(50, 59)}, {2, qn_int(100, 109)}), 4, 4));
    QN_DRAW(node *, tree, qn_recursive(NULL, branches, NULL, 6));
    QN_DRAW(node *, leafy,
            qn_recursive(QN_STRUCT(node, QN_FIELD(node, key, qn_int(-9, -1))), branches, NULL, 4));
    return mix_tree(mix_tree(mix_text(mix_ints(0, item.corners, 3), item.name), tree), leafy);
}

static void twice(void *out, const void *in, void *user) {
    (void)user;
    *(int *)out = 2 * *(const int *)in;
}

static bool halve(void *in, const void *out, void *user) {
    (void)user;
    *(int *)in = *(const int *)out / 2;
    return *(const int *)out % 2 == 0;
}

static bool is_odd(const void *value, void *user) {
    (void)user;
    return *(const int *)value % 2 != 0;
}

static void build_span(void *out, void *user) {
    (void)user;
    QN_DRAW(int, from, qn_int(1, 50));
    QN_DRAW(int, to, qn_int(from, 99));
    *(int *)out = to * 100 + from;
}

static void roll_port(void *out, size_t size, qn_dice *dice, void *user) {
    (void)user;
    const int port = 1024 + (int)qn_roll(dice, 100 * size);
    *(int *)out = port + (int)(qn_roll_unit(dice) * 64);
}

static bool lower_by_one(void *value, size_t index, void *user) {
    (void)user;
    --*(int *)value;
    return index == 0;
}

static void print_port(FILE *out, const void *value, void *user) {
    (void)user;
    (void)fprintf(out, ":%d", *(const int *)value);
}

static const qn_gen *percent(qn_arguments *arguments) {
    return qn_int((int)qn_take_integer(arguments, 0, 100), 100);
}

__attribute__((constructor)) static void register_percent(void) {
    qn_register("percent", percent);
}

QN_GEN(ports, qn_with_domain(QN_CUSTOM(int, roll_port, NULL), qn_int(1024, 65535)));

SAVED_BOTH_WAYS(combinators) {
    QN_DRAW(int, mapped, QN_MAP(int, qn_int(1, 99), twice, NULL, NULL));
    QN_DRAW(int, invertible, QN_MAP(int, qn_int(1, 99), twice, halve, NULL));
    QN_DRAW(int, filtered, qn_filter(qn_int(0, 999), is_odd, NULL));
    QN_DRAW(int, composed, QN_COMPOSE(int, build_span, NULL));
    QN_DRAW(int, custom, QN_CUSTOM(int, roll_port, NULL));
    QN_DRAW(int, in_domain, ports());
    QN_DRAW(int, own_shrinker, qn_with_shrinker(qn_int(1, 99), lower_by_one, NULL));
    QN_DRAW(int, not_shrunk, qn_no_shrink(qn_int(1, 999)));
    QN_DRAW(int, own_printer, qn_with_printer(qn_int(1, 999), print_port, NULL));
    QN_DRAW_LIST(int, by_name, qn_arbitrary("list(percent(10), 2, 5)"));
    QN_DRAW(char *, text_by_name, qn_arbitrary("string('xyz', 3, 6)"));
    const int ints[] = {mapped,    invertible,   filtered,   composed,   custom,
                        in_domain, own_shrinker, not_shrunk, own_printer};
    return mix_ints(0, ints, COUNT(ints));
}

static void step_up(void *value, const qn_step *at, void *user) {
    (void)at;
    (void)user;
    QN_DRAW(int, rise, qn_int(1, 5));
    *(int *)value += rise;
}

SAVED_BOTH_WAYS(steered) {
    static const int starts[] = {8080};
    QN_DRAW(int, only_neighbor, qn_with_neighbor(qn_int(1, 99999), step_up, NULL));
    QN_DRAW(int, added_neighbor, qn_add_neighbor(qn_int(1, 99999), step_up, NULL));
    QN_DRAW(int, through_domain, qn_with_neighbor(ports(), step_up, NULL));
    QN_DRAW(int, started, qn_starting_from(ports(), starts, COUNT(starts)));
    QN_DRAW(int, fixed, qn_fixed(qn_int(1, 999)));
    const int ints[] = {only_neighbor, added_neighbor, through_domain, started, fixed};
    return mix_ints(0, ints, COUNT(ints));
}

SAVED_BOTH_WAYS(functions) {
    QN_DRAW(qn_fn *, of_int, qn_function(qn_int(0, 9), qn_int(1, 999)));
    QN_DRAW(qn_fn *, of_text, qn_function(qn_string_of("abc", 0, 4), qn_string(1, 4)));
    QN_DRAW(qn_fn *, of_nothing, qn_function(NULL, qn_int(1, 999)));
    QN_DRAW(qn_fn *, never_called, qn_function(qn_bool(), qn_bool()));
    uint32_t digest = mix(0, (uint64_t)QN_CALL_VOID(int, of_nothing));
    /* The last is outside the domain. */
    for (int argument = 1; argument <= 10; argument += 3) {
        digest = mix(digest, (uint64_t)QN_CALL(int, of_int, argument));
    }
    static char *const texts[] = {"cab", "", "b"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        digest = mix_text(digest, QN_CALL(char *, of_text, texts[i]));
    }
    return digest;
}

/* A draw is saved under its name, or under a hash of it. */
SAVED_BOTH_WAYS(names) {
    uint32_t digest = 0;
    for (int i = 0; i < 3; i++) {
        QN_DRAW(int, again, qn_int(1, 999));
        digest = mix(digest, (uint64_t)again);
    }
    QN_DRAW(int, null, qn_int(1, 999));
    QN_DRAW(int, a_name_of_more_than_sixty_three_bytes_is_saved_as_a_hash_of_itself, qn_int(1, 99));
    QN_OPEN_LIST(turns, 2, 5);
    while (qn_more(&turns)) {
        QN_DRAW(int, key, qn_int(1, 99));
        digest = mix(digest, (uint64_t)key);
    }
    return digest;
}

typedef struct table {
    qn_pool *keys;
    uint32_t digest;
    int removals;
} table;

static void set_up(void *state) {
    ((table *)state)->keys = QN_POOL(int);
}

static bool has_keys(const void *state) {
    return qn_pool_len(((const table *)state)->keys) > 0;
}

static void insert(void *state) {
    table *self = state;
    QN_DRAW(int, key, qn_int(1, 999));
    QN_POOL_ADD(self->keys, key);
    self->digest = mix(self->digest, (uint64_t)key);
}

static void look_up(void *state) {
    table *self = state;
    QN_DRAW(int, key, qn_from_pool(self->keys));
    qn_returned("%d", -key);
    self->digest = mix(self->digest, (uint64_t)key + 1000);
}

static void take_out(void *state) {
    table *self = state;
    QN_DRAW(int, key, qn_take_from_pool(self->keys));
    self->digest = mix(self->digest, (uint64_t)key + 2000);
    self->removals++;
}

static const table *run_table(void) {
    return qn_run_machine(&(qn_machine){
        QN_COMMANDS(QN_COMMAND(insert, .weight = 2), QN_COMMAND(look_up, .when = has_keys),
                    {.name = "take out", .run = take_out, .when = has_keys}),
        .state_size = sizeof(table), .max_commands = 12, .set_up = set_up});
}

QN_FORALL(machine_fails, .tests = 1000) {
    const table *end = run_table();
    qn_note("digest %" PRIu32, end->digest);
    QN_ASSERT(end->removals < 2 || qn_pool_len(end->keys) < 2);
}

QN_FORALL_TARGETED(machine_best, .steps = 200) {
    const table *end = run_table();
    qn_maximize(end->removals * (int)qn_pool_len(end->keys) * 1000 + (int)(end->digest % 1000));
}

typedef struct traits {
    bool negative;
} traits;

static void describe(void *description, const void *value, void *user) {
    (void)user;
    ((traits *)description)->negative = *(const int *)value < 0;
}

/* The other description's values are searched for. */
static const qn_gen *ints_like(const void *description, void *user) {
    (void)user;
    return ((const traits *)description)->negative ? qn_int(-999, -1) : NULL;
}

QN_GEN(described_ints, qn_with_description(qn_int(-999, 999),
                                           QN_STRUCT(traits, QN_FIELD(traits, negative, qn_bool())),
                                           describe, NULL, ints_like, NULL));

QN_FORALL_DESCRIBED(described_fails, .described = described_ints) {
    QN_DRAW(int, x, described_ints());
    QN_ASSERT(abs(x) < 100);
}

QN_FORALL_DESCRIBED(described_best, .described = described_ints, .steps = 200) {
    QN_DRAW(int, x, described_ints());
    qn_maximize(mix(0, (uint64_t)x));
}

/* Values that random cases seldom have. */
QN_FORALL(extremes_fails) {
    QN_LIST_TYPE(real_list, double);
    QN_LIST_TYPE(byte_list, uint8_t);
    static double odd_reals[] = {NAN, INFINITY, -INFINITY, -0.0, 5e-324, 1.7976931348623157e308, 3};
    static const real_list all_reals = {odd_reals, COUNT(odd_reals)};
    static uint8_t every_byte[256];
    static const byte_list all_bytes = {every_byte, COUNT(every_byte)};
    static const char *const odd_text = "\x01\x7f\xc2\x85\xe2\x80\xa8\xef\xbb\xbf\xf4\x8f\xbf\xbf";
    static const int64_t least = INT64_MIN;
    static const uint64_t most = UINT64_MAX;
    for (size_t i = 0; i < COUNT(every_byte); i++) {
        every_byte[i] = (uint8_t)i;
    }
    QN_DRAW(real_list, reals, qn_starting_from(qn_list(qn_any_double(), 0, 9), &all_reals, 1));
    QN_DRAW(byte_list, bytes, qn_starting_from(qn_bytes(0, 256), &all_bytes, 1));
    QN_DRAW(char *, utf8, qn_starting_from(qn_utf8(0, 9), &odd_text, 1));
    QN_DRAW(int64_t, i64, qn_starting_from(qn_i64(INT64_MIN, INT64_MAX), &least, 1));
    QN_DRAW(uint64_t, u64, qn_starting_from(qn_u64(0, UINT64_MAX), &most, 1));
    QN_ASSERT(bytes.len < COUNT(every_byte) || strcmp(utf8, odd_text) != 0);
}

QN_FORALL(crash_fails) {
    QN_DRAW(char *, text, qn_string(0, 12));
    qn_attach("input.txt", text, strlen(text));
    if (strlen(text) > 5) {
        abort();
    }
}

QN_EXISTS(root_is_found) {
    QN_DRAW(int, x, qn_int(0, 9999));
    qn_minimize(abs(x - 1234));
    if (x == 1234) {
        qn_found();
    }
}

static int weighted_sum(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 999), 6, 6));
    int sum = 0;
    for (size_t i = 0; i < xs.len; i++) {
        sum += xs.items[i] * (int)(i + 1) % 997;
    }
    return sum;
}

QN_FORALL_TARGETED(labels_best, .steps = 60, .restarts = 3) {
    const int sum = weighted_sum();
    qn_maximize_as("high", sum);
    qn_minimize_as("low / \xc3\xa9", 0.5 + abs(sum - 2000) / 8.0);
}

QN_FORALL_TARGETED(late_restart_fails, .steps = 3, .restarts = 11) {
    const int sum = weighted_sum();
    qn_maximize(sum);
    QN_ASSERT(sum % 20 != 7);
}

static volatile int sink;

static void scan(const char *text) {
    for (; *text != '\0'; text++) {
        if (*text == '(') {
            sink = 1;
        } else if (*text == ')') {
            for (int i = 0; i < 3; i++) {
                sink = i;
            }
        }
    }
}

QN_FORALL_TARGETED(blocks_hot_spots, .steps = 500) {
    QN_DRAW(char *, text, qn_string_of("a()", 1, 12));
    qn_maximize_hot_spots();
    scan(text);
}

QN_FORALL_TARGETED(blocks_coverage, .steps = 500) {
    QN_DRAW(char *, text, qn_string_of("a()", 1, 12));
    qn_maximize_coverage();
    scan(text);
}

QN_FORALL_TARGETED(blocks_coverage_fails, .steps = 5000) {
    QN_DRAW(char *, text, qn_string_of("a()", 1, 12));
    qn_maximize_coverage();
    scan(text);
    QN_ASSERT(strstr(text, "(a)") == NULL);
}

/* Heat only harms here, so `tune` has something to write. */
QN_FORALL_TARGETED(queens, .steps = 3000) {
    QN_DRAW_LIST(int, rows, qn_permutation(40));
    int attacks = 0;
    for (int i = 0; i < 40; i++) {
        for (int j = 0; j < i; j++) {
            attacks += abs(rows.items[i] - rows.items[j]) == i - j;
        }
    }
    qn_minimize(attacks);
}

/* For `bench`, `growth` and the configs. $FACTOR stands in for a change to the code. */
QN_FORALL_TARGETED(inversions, .steps = 300) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 9999), 0, qn_size()));
    double count = 1;
    for (size_t i = 0; i < xs.len; i++) {
        for (size_t j = 0; j < i; j++) {
            count += xs.items[j] > xs.items[i];
        }
    }
    const char *factor = getenv("FACTOR");
    qn_maximize(factor != NULL ? count * strtod(factor, NULL) : count);
}

/* Since 0.2. */

SAVED_BOTH_WAYS(languages) {
    static const char sums[] = "sum = term *( \"+\" term )\nterm = number / \"(\" sum \")\"\n"
                               "number = 1*DIGIT\n";
    QN_DRAW(char *, version, qn_regex("v?\\d+(\\.\\d+){1,3}(-[^a-z])?", 0, 30));
    QN_DRAW(char *, sum,
            qn_with_rule(qn_grammar(sums, "sum", 5, 40), "number", qn_regex("x|yz", 1, 2)));
    QN_DRAW(char *, miss, qn_with_near_misses(qn_grammar(sums, NULL, 5, 40)));
    QN_DRAW_LIST(uint8_t, packet, qn_grammar_bytes("packet = %x00 2*8%x80-FF\n", NULL, 0, 9));
    QN_DRAW(float, single, qn_float(-1, 1));
    const uint32_t digest = mix_text(mix_text(mix_text(0, version), sum), miss);
    return mix_real(mix(mix(digest, packet.len), packet.items[1]), single);
}

/* Its slow family is a text. */
QN_FORALL_TARGETED(brackets, .steps = 100) {
    QN_DRAW(char *, text, qn_string_of("[] a", 0, qn_size()));
    double looks = 1;
    for (const char *at = text; *at != '\0'; at++) {
        looks += *at == '[' ? (double)strcspn(at, "]") : 1;
    }
    qn_maximize(looks);
}

/* Since 0.3. */

static uint32_t mix_graph(uint32_t digest, qn_graph graph) {
    for (size_t i = 0; i < graph.edge_count; i++) {
        const qn_edge *edge = &graph.edges[i];
        digest = mix_ints(digest, (const int[]){edge->from, edge->to, edge->weight}, 3);
    }
    return mix(digest, (uint64_t)graph.vertex_count);
}

SAVED_BOTH_WAYS(graphs) {
    QN_DRAW(qn_graph, roads, QN_GRAPH(2, 8, .directed = true, .max_weight = 99));
    QN_DRAW(qn_graph, tree, QN_GRAPH(2, 8, .tree = true));
    return mix_graph(mix_graph(0, roads), tree);
}

static void mix_in_turn(size_t thread, void *digest) {
    QN_DRAW(uint8_t, salt, qn_u8(0, 99));
    for (int i = 0; i < 3; i++) {
        *(uint32_t *)digest = mix(*(uint32_t *)digest, thread + salt);
        qn_yield();
    }
}

SAVED_BOTH_WAYS(threads) {
    uint32_t digest = 0;
    qn_run_threads(3, mix_in_turn, &digest);
    return digest;
}
