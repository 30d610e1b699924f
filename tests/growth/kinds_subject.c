/* The test program of kinds_test.c: slow inputs that are not plain repetition. It is built to count
 * blocks and comparisons. With FIXED set, each is harmless. */
#include <quench/quench.h>

#include <stdlib.h>
#include <string.h>

#define FUNCTION static __attribute__((noinline))

static volatile size_t sink;
static bool is_fixed;

__attribute__((constructor)) static void read_environment(void) {
    is_fixed = getenv("FIXED") != NULL;
}

#define PARSER(name)                                          \
    FUNCTION void name##_(const uint8_t *data, size_t len);   \
    QN_FORALL_TARGETED(name, .growth = QN_O_N_LOG_N) {        \
        QN_DRAW_LIST(uint8_t, input, qn_bytes(0, qn_size())); \
        qn_meter_start();                                     \
        name##_(input.items, input.len);                      \
        qn_maximize(qn_meter_stop().blocks);                  \
    }                                                         \
    FUNCTION void name##_(const uint8_t *data, size_t len)

static size_t little(const uint8_t *at) {
    return at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

static size_t big(const uint8_t *at) {
    return at[3] | (size_t)at[2] << 8 | (size_t)at[1] << 16 | (size_t)at[0] << 24;
}

static bool begins(const uint8_t *data, size_t len, const char *word) {
    return len >= strlen(word) && memcmp(data, word, strlen(word)) == 0;
}

FUNCTION void look_back(size_t count) {
    for (size_t i = 0; i < count && !is_fixed; i++) {
        sink = i;
    }
}

/* "PAGE", a payload of three bytes, and the offset of the next page, or 0. */
PARSER(offsets) {
    for (size_t at = 0, pages = 0; at + 11 <= len && begins(data + at, 4, "PAGE"); pages++) {
        look_back(pages);
        const size_t next = little(data + at + 7);
        at = next > at ? next : len;
    }
}

/* "LIST", a count, and then just so many records of five bytes. */
PARSER(counts) {
    if (len >= 8 && begins(data, len, "LIST") && big(data + 4) * 5 == len - 8) {
        for (size_t i = 0; i < big(data + 4); i++) {
            look_back(i);
        }
    }
}

/* As a netstring: a length, a colon, so many bytes and a comma. */
PARSER(lengths) {
    size_t at = 0;
    size_t length = 0;
    for (; at < len && at < 9 && data[at] >= '0' && data[at] <= '9'; at++) {
        length = 10 * length + (size_t)(data[at] - '0');
    }
    if (at + length + 2 == len && data[at] == ':' && data[len - 1] == ',') {
        for (size_t i = 0; i < length; i++) {
            look_back(i);
        }
    }
}

/* "R", and how many times to repeat. */
PARSER(amounts) {
    const size_t times = len >= 5 && data[0] == 'R' ? big(data + 1) : 0;
    if (times > 0 && (!is_fixed || times < 100000)) {
        char *room = calloc(times, 64);
        for (size_t i = 0; i < times && room != NULL; i++) {
            ((volatile char *)room)[64 * i] = 1;
        }
        free(room);
    }
}

/* Lines such as "b = $a $a". Its cost is the words that they all come to. */
QN_FORALL_TARGETED(references, .growth = QN_O_N_LOG_N) {
    enum {
        SLOTS = 1 << 8
    };
    QN_DRAW(char *, text, qn_string_of("abcdefghijklmnopqrstuvwxyz0123456789 =$\n", 0, qn_size()));
    double words[SLOTS] = {0};
    size_t defined = SLOTS;
    double total = 0;
    for (const char *at = text; *at != '\0';) {
        total++;
        const bool is_use = *at == '$';
        const size_t len = strcspn(at + is_use, " =$\n");
        size_t name = 0;
        for (size_t i = 0; i < len; i++) {
            name = (37 * name + (size_t)at[is_use + i]) % SLOTS;
        }
        if (len > 0 && defined == SLOTS) {
            words[defined = name] = 0;
        } else if (len > 0) {
            const double added = is_use && name != defined && !is_fixed ? words[name] : 1;
            words[defined] += added;
            total += added;
        }
        defined = *at == '\n' ? SLOTS : defined;
        at += len > 0 ? len + is_use : 1;
    }
    qn_maximize(total);
}

/* "=" sets a title, up to the end of its line. Each "?" after that goes over it. */
PARSER(products) {
    size_t title = 0;
    size_t at = 0;
    if (len > 0 && data[0] == '=') {
        for (at = 1; at < len && data[at] != '\n'; at++) {
            title++;
        }
    }
    for (; at < len; at++) {
        if (data[at] == '?') {
            look_back(title);
        }
    }
}

PARSER(keywords) {
    if (begins(data, len, "(pragma[")) {
        for (size_t at = 8; at < len && data[at] == ','; at++) {
            look_back(at);
        }
    }
}

FUNCTION size_t read_items(const uint8_t *data, size_t len, size_t depth) {
    volatile size_t frame[8] = {depth};
    if (len > 0 && data[0] == ',' && !(is_fixed && depth > 1000)) {
        sink = read_items(data + 1, len - 1, depth + 1);
    }
    return frame[0];
}

PARSER(depth) {
    if (len > 0 && data[0] == '[') {
        read_items(data + 1, len - 1, 0);
    }
}

/* Three causes, of which one has two ways in. "!!" never ends. */

FUNCTION void find_opener(size_t at) {
    for (size_t i = 0; i < at && !is_fixed; i++) {
        sink = i;
    }
}

FUNCTION void find_column(size_t at) {
    for (size_t i = 0; i < at && !is_fixed; i += 2) {
        sink = i;
    }
}

#define STEPS(first)                       \
    for (volatile int i = 0; i < 2; i++) { \
        if (data[at] + i > (first)) {      \
            sink = (first);                \
        } else if (at != SIZE_MAX) {       \
            sink = at + (first);           \
        }                                  \
    }

PARSER(causes) {
    for (size_t at = 0; at < len; at++) {
        bool closes = false;
        if (data[at] == ')') {
            STEPS(')') STEPS('(') closes = true;
        } else if (data[at] == ']') {
            STEPS(']') STEPS('[') closes = true;
        }
        if (closes) {
            find_opener(at);
        } else if (data[at] == '\t') {
            find_column(at);
        } else if (data[at] == ';') {
            look_back(at);
        }
        while (begins(data + at, len - at, "#forever#") && getenv("ENDLESS") != NULL) {
            sink = 0;
        }
    }
}
