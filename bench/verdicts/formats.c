/* Subjects that read a format, and are slow only for an input that keeps to it. It is built with
 * the subject, so its blocks are counted. */
#include "parts.h"

#include <stdlib.h>

typedef struct reader {
    const format *own;
    const uint8_t *at;
    const uint8_t *end;
} reader;

static size_t left(const reader *self) {
    return (size_t)(self->end - self->at);
}

static bool take_word(reader *self, const char *word, size_t len) {
    size_t same = 0;
    if (self->own->compares_bytewise) {
        while (same < len && same < left(self) && self->at[same] == (uint8_t)word[same]) {
            sink = same++;
        }
    } else if (left(self) >= len && memcmp(self->at, word, len) == 0) {
        same = len;
    }
    self->at += same == len ? len : 0;
    return same == len;
}

static bool take(reader *self, char byte) {
    const bool is_there = left(self) > 0 && *self->at == (uint8_t)byte;
    self->at += is_there;
    return is_there;
}

static size_t take_number(reader *self) {
    const size_t width = self->own->width;
    size_t number = 0;
    for (size_t i = 0; i < width && left(self) >= width; i++) {
        number |= (size_t)self->at[i] << 8 * (self->own->is_big_endian ? width - 1 - i : i);
    }
    self->at += left(self) >= width ? width : 0;
    for (int digits = 0;
         width == 0 && digits < 12 && left(self) > 0 && *self->at - (unsigned)'0' < 10; digits++) {
        number = 10 * number + *self->at++ - '0';
    }
    if (width == 0) {
        take(self, ':');
    }
    return number;
}

/* The nth item looks back at all before it, or else at only a few. */
__attribute__((noinline)) static void handle_item(const format *own, size_t nth) {
    SPIN(own->factor * (double)(own->is_slow || nth < 20 ? nth : 20))
}

/* Such as "(item[a,b])(keyword[a,a,a])". */
static void read_keywords(reader *self) {
    const format *own = self->own;
    while (take(self, '(')) {
        const bool is_rare = take_word(self, own->word, strlen(own->word));
        if (!(is_rare || take_word(self, "item", 4)) || !take(self, '[')) {
            return;
        }
        for (size_t nth = 0; left(self) > 0 && !take(self, ']'); self->at++) {
            if (is_rare && *self->at == ',') {
                handle_item(own, nth++);
            }
        }
        take(self, ')');
    }
}

static void read_records(reader *self) {
    const format *own = self->own;
    const size_t number = take_word(self, own->word, 2) ? take_number(self) : 0;
    const size_t bytes = own->kind == COUNT ? number * own->record : number;
    for (size_t nth = 0; bytes == left(self) && nth < bytes / own->record; nth++) {
        handle_item(own, nth);
    }
}

static void read_chain(reader *self) {
    const uint8_t *start = self->at;
    for (size_t nth = 0; take_word(self, self->own->word, 2) && left(self) > self->own->record;
         nth++) {
        handle_item(self->own, nth);
        self->at += self->own->record;
        const size_t next = take_number(self);
        self->at = next >= (size_t)(self->at - start) && next < (size_t)(self->end - start)
                       ? start + next
                       : self->end;
    }
}

static void read_amount(reader *self) {
    const format *own = self->own;
    const size_t number = take_word(self, own->word, 1) ? take_number(self) : 0;
    SPIN(own->is_slow || number <= own->record * 1000 ? (double)number : 0)
}

/* "=title\n", and then uses of it. */
static void read_product(reader *self) {
    size_t title = 0;
    if (take_word(self, self->own->word, 1)) {
        for (; left(self) > 0 && !take(self, '\n'); self->at++) {
            title++;
        }
    }
    for (; left(self) > 0; self->at++) {
        if (*self->at == (uint8_t)self->own->word[1]) {
            handle_item(self->own, title);
        }
    }
}

/* Lines such as "b = $a c". Each use is expanded, or else it counts as one word. */
static void read_references(reader *self) {
    enum {
        SLOTS = 1021
    };
    double words[SLOTS] = {0};
    for (size_t defined = SLOTS; left(self) > 0; self->at += left(self) > 0) {
        const bool is_use = take(self, '$');
        size_t name = 0;
        for (; left(self) > 0 && *self->at > '$' && *self->at != '='; self->at++) {
            name = (131 * name + *self->at) % (SLOTS - 1) + 1;
        }
        if (name > 0 && defined == SLOTS) {
            words[defined = name] = 0;
        } else if (name > 0) {
            const double added = is_use && name != defined && self->own->is_slow ? words[name] : 1;
            words[defined] += added;
            SPIN(added)
        }
        defined = left(self) > 0 && *self->at == '\n' ? SLOTS : defined;
    }
}

__attribute__((noinline)) static void read_nested(reader *self, size_t depth) {
    volatile uint8_t frame[self->own->record * 8];
    frame[0] = 0;
    if ((self->own->is_slow || depth < 500) && take_word(self, self->own->word, 2)) {
        read_nested(self, depth + 1);
    }
    sink = frame[0];
}

static void read_depth(reader *self) {
    read_nested(self, 0);
}

void read_format(const format *own, const input *given) {
    static void (*const readers[FORMAT_KINDS])(reader *) = {
        [KEYWORD] = read_keywords,      [LENGTH] = read_records, [COUNT] = read_records,
        [OFFSETS] = read_chain,         [AMOUNT] = read_amount,  [PRODUCT] = read_product,
        [REFERENCES] = read_references, [DEPTH] = read_depth};
    if (own->kind != NO_FORMAT) {
        readers[own->kind](&(reader){own, given->bytes, given->bytes + given->len});
    }
}
