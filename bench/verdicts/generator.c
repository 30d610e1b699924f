/* Draws stories, with Quench. Nothing here knows how the engine decides. */
#include "generator.h"

#include <quench/quench.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_WINDOW = 4096,
    /* A slow part starts below this size. */
    LATEST_START = 16000,
    /* What a part takes for each item and for each hit, in steps, beside its own work. */
    STEPS_PER_ITEM = 6,
    STEPS_PER_HIT = 40,
    /* A story takes its numbers from a shuffle of so many, which has none of the bias towards edges
     * that single draws have. */
    DECK = 1000
};

/* No part costs more at its threshold, or for each hit if it is linear. So no small input hangs. */
static const double most_at_threshold = 2e8;
static const double most_per_hit = 4096;

typedef struct teller {
    story *story;
    genre kind;
    const int *deck;
    size_t parts;
} teller;

static double uniform(teller *self) {
    return (*self->deck++ + 0.5) / DECK;
}

static bool chance(teller *self, double share) {
    return uniform(self) < share;
}

static size_t below(teller *self, size_t bound) {
    return (size_t)(uniform(self) * (double)bound);
}

/* Every magnitude is as likely. */
static double between(teller *self, double least, double most) {
    return least * pow(fmax(most, least) / least, uniform(self));
}

static uint8_t draw_byte(teller *self) {
    return (uint8_t)(chance(self, 0.85) ? '!' + below(self, '~' - '!' + 1) : below(self, 256));
}

/* No two parts share a byte or an order, so each has a pattern of its own. */
static bool is_taken(const teller *self, const part *added) {
    for (const part *each = self->story->now.parts; each < added; each++) {
        for (size_t i = 0; i < added->trigger_len; i++) {
            if (memchr(each->trigger, added->trigger[i], each->trigger_len) != NULL) {
                return true;
            }
        }
        if (added->order != ANY_ITEM && each->order == added->order) {
            return true;
        }
    }
    return false;
}

static void draw_trigger(teller *self, part *added) {
    story *told = self->story;
    const double pick = uniform(self);
    const size_t len = pick < 0.45 ? 1 : pick < 0.7 ? 2 : 3 + below(self, 4);
    added->needs_a_run = told->now.is_list || chance(self, 0.25);
    do {
        added->order = told->now.is_list ? (order)(EQUAL + below(self, ORDERS - EQUAL)) : ANY_ITEM;
        added->trigger_len = told->now.is_list ? 0 : len;
        for (size_t i = 0; i < added->trigger_len; i++) {
            added->trigger[i] = len > 2 ? (uint8_t)('!' + below(self, 94)) : draw_byte(self);
        }
    } while (is_taken(self, added));
    if (added->trigger_len > 2) {
        const size_t end = strlen(told->sample);
        (void)snprintf(told->sample + end, sizeof told->sample - end, "%skey %.*s value\n",
                       end == 0 ? "title = \"An ordinary file\"\nitems: [1, 2, 3]\n" : "", (int)len,
                       (const char *)added->trigger);
    }
}

static double width_of(const part *each) {
    return fmax((double)each->trigger_len, 1);
}

static site draw_site(teller *self, bool may_be_uncounted) {
    const cost by = self->story->now.cost;
    if (by == BY_HEAP || by == BY_OWN_COUNT) {
        return IN_A_LOOP;
    }
    const double pick = uniform(self);
    return pick < 0.45 ? IN_A_LOOP
           : pick < 0.65 || !may_be_uncounted
               ? IN_A_SHARED_HELPER
               : (site)(IN_MEMMOVE + below(self, IN_A_LIBRARY - IN_MEMMOVE + 1));
}

static void add_harmless(teller *self) {
    static const shape shapes[] = {LINEAR,   LINEAR,   WINDOW,    WINDOW, WINDOW, DOUBLING,
                                   DOUBLING, DOUBLING, AMORTIZED, CAPPED, SORT,   SORT};
    const size_t count = sizeof shapes / sizeof *shapes - (self->story->is_bounded_by_n ? 2 : 0);
    part *added = &self->story->now.parts[self->parts++];
    *added = (part){.shape = shapes[below(self, count)], .site = draw_site(self, true)};
    if (chance(self, 0.7) && !(self->story->now.is_list && self->parts > 1)) {
        draw_trigger(self, added);
    }
    added->ratio = 1 + between(self, 0.1, 15);
    added->limit = chance(self, 0.3) ? LARGEST_WINDOW : floor(between(self, 16, LARGEST_WINDOW));
    const bool has_limit = added->shape == WINDOW || added->shape == CAPPED;
    const double most = added->trigger_len > 0 || added->order != ANY_ITEM ? most_per_hit : 256;
    added->factor = between(self, 1, has_limit ? most / added->limit : most / 16);
    if (!has_limit && chance(self, 0.3)) {
        added->threshold = floor(between(self, 8, LATEST_START / width_of(added)));
        added->jumps = chance(self, 0.5);
    }
}

/* At the full size, of all but the slow parts, on an input of nothing but this one's trigger. */
static double other_steps(const design *whole, const part *slow) {
    double steps = FULL_SIZE * (whole->base + (whole->only_counts ? 1 : 0));
    for (const part *each = whole->parts; each < whole->parts + MOST_PARTS; each++) {
        const bool is_hit = each == slow || (each->trigger_len == 0 && each->order == ANY_ITEM);
        if (each->shape == ABSENT) {
            continue;
        }
        steps += is_hit && !is_slow(each) ? steps_of(each, FULL_SIZE, FULL_SIZE) : 0;
        steps += whole->cost == BY_OWN_COUNT || whole->cost == BY_HEAP
                     ? is_hit * FULL_SIZE
                     : FULL_SIZE * (STEPS_PER_ITEM + is_hit * STEPS_PER_HIT / width_of(each));
    }
    return steps;
}

static bool is_counted(const design *whole, const part *each) {
    return whole->cost != BY_TIME && each->site <= IN_MEMMOVE;
}

/* Its share at the full size is from the least that is to be found, a hundredth by blocks and half
 * by a total, up to what a step for each pair of hits would have. */
static void draw_factor(teller *self, part *added) {
    const design *whole = &self->story->now;
    const bool is_by_blocks = whole->cost == BY_BLOCKS && is_counted(whole, added);
    /* A block that is counted takes longer than a step that is not. */
    const double least_ratio = is_by_blocks ? 0.01 : whole->cost == BY_BLOCKS ? 4 : 1;
    added->factor = 1;
    const double full = steps_of(added, floor(FULL_SIZE / width_of(added)), FULL_SIZE);
    const double least = least_ratio * other_steps(whole, added) / full;
    double most = whole->cost == BY_HEAP ? 1e9 / full : added->shape == TWO_LOGS ? 100 : 0.5;
    if (added->jumps) {
        most = fmin(most, most_at_threshold / steps_of(added, added->threshold + 1, FULL_SIZE));
    }
    added->factor = between(self, least, most);
}

static void draw_exponential(teller *self, part *added) {
    const design *whole = &self->story->now;
    added->needs_a_run = true;
    added->ratio = 1 + between(self, 0.2, 2);
    added->factor = between(self, 0.01, 100);
    added->limit = chance(self, 0.4) && is_counted(whole, added)
                       ? between(self, 1, 10) * fmax(other_steps(whole, added), 1e7) / added->factor
                       : 0;
    added->threshold = chance(self, 0.2) ? floor(between(self, 4, 200)) : 0;
}

static part *add_slow(teller *self, bool is_plain_square) {
    story *told = self->story;
    part *added = &told->now.parts[self->parts++];
    *added = (part){.shape = POWER, .site = draw_site(self, true), .exponent = 2};
    draw_trigger(self, added);
    const double pick = is_plain_square ? 1 : uniform(self);
    if (told->is_bounded_by_n && pick < 0.4) {
        added->shape = TWO_LOGS;
    } else if (pick < 0.15 && told->now.cost != BY_HEAP) {
        added->shape = EXPONENTIAL;
        draw_exponential(self, added);
        return added;
    } else if (pick < 0.3) {
        added->shape = STAIRS;
        added->ratio = between(self, 1.5, 8);
    } else if (pick < 0.5 && is_counted(&told->now, added)) {
        added->exponent = 1.4;
    } else if (pick > 0.5 && pick < 0.65) {
        added->exponent = 3;
    }
    if (!is_plain_square && added->shape != TWO_LOGS && chance(self, 0.3)) {
        added->threshold = floor(between(self, 32, LATEST_START / width_of(added)));
        added->jumps = chance(self, 0.5);
    }
    draw_factor(self, added);
    return added;
}

/* Its cost must be past four times that of the accepted one, where a cost has no place. */
static void outweigh(teller *self, part *added, const part *accepted) {
    const design *whole = &self->story->now;
    const bool has_place = whole->cost == BY_BLOCKS && is_counted(whole, added);
    const double scale = pow(width_of(added) / width_of(accepted), 2);
    if (!has_place) {
        added->factor = fmax(added->factor, 16 * scale * accepted->factor);
    }
}

static void draw_history(teller *self) {
    story *told = self->story;
    const size_t number = self->parts;
    part *accepted = add_slow(self, true);
    told->before = told->now;
    told->history = (history)(UNCHANGED + below(self, REPLACED - UNCHANGED + 1));
    if (told->history == REPLACED &&
        (told->now.cost != BY_BLOCKS || !is_counted(&told->now, accepted))) {
        told->history = ADDED; /* with no place, nothing could tell the two apart */
    }
    if (told->history == COSTLIER) {
        accepted->factor *= 2;
    } else if (told->history == FIXED) {
        accepted->shape = LINEAR;
    } else if (told->history == WORSENED) {
        accepted->exponent = 3;
        accepted->factor /= between(self, 3, 1000);
        told->is_new[number] = true;
    } else if (told->history == ADDED) {
        outweigh(self, add_slow(self, true), accepted);
        told->is_new[number + 1] = true;
    } else if (told->history == REPLACED) {
        told->now.parts[self->parts++] = *accepted;
        accepted->shape = LINEAR;
        told->is_new[number + 1] = true;
    }
}

static void add_to_sample(story *told, const char *bytes, size_t len) {
    memcpy(told->sample + told->sample_len, bytes, len);
    told->sample_len += len;
}

static void add_number_to_sample(story *told, size_t number) {
    const format *own = &told->now.format;
    char bytes[16];
    for (size_t i = 0; i < own->width; i++) {
        bytes[i] = (char)(uint8_t)(number >> 8 * (own->is_big_endian ? own->width - 1 - i : i));
    }
    add_to_sample(told, bytes,
                  own->width > 0 ? own->width
                                 : (size_t)snprintf(bytes, sizeof bytes, "%zu:", number));
}

/* An ordinary file, with two records. */
static void write_sample(story *told) {
    static const char filler[] = "the first record is here, and then the next one comes after it";
    const format *own = &told->now.format;
    if (own->kind == LENGTH || own->kind == COUNT || own->kind == AMOUNT) {
        add_to_sample(told, own->word, own->kind == AMOUNT ? 1 : 2);
        add_number_to_sample(told, own->kind == LENGTH ? 2 * own->record : 2);
        add_to_sample(told, filler, 2 * own->record);
    }
    for (size_t nth = 0; nth < 2 && own->kind == OFFSETS; nth++) {
        add_to_sample(told, own->word, 2);
        add_to_sample(told, filler + nth * own->record, own->record);
        add_number_to_sample(told, nth == 0 ? 2 + own->record + own->width : 0);
    }
    if (told->sample_len == 0) {
        told->sample_len =
            (size_t)snprintf(told->sample, sizeof told->sample,
                             own->kind == KEYWORD      ? "(item[a,b])(item[c])"
                             : own->kind == REFERENCES ? "first = one two\nsecond = $first three\n"
                             : own->kind == PRODUCT    ? "%cA title\nsome text %c more\n"
                                                       : "%c%c some text\n",
                             own->word[0], own->word[1]);
    }
}

static void tell_of_format(teller *self) {
    story *told = self->story;
    format *own = &told->now.format;
    own->kind = self->kind == KEYWORDS ? KEYWORD
                                       : (format_kind)(LENGTH + below(self, FORMAT_KINDS - LENGTH));
    own->is_slow = self->kind == KEYWORDS || chance(self, 0.6);
    for (size_t i = 4 + below(self, 9); i-- > 0;) {
        own->word[i] = (char)(own->kind == KEYWORD ? 'a' + below(self, 26)
                                                   : 'A' + (13 * i + below(self, 13)) % 26);
    }
    own->compares_bytewise = chance(self, 0.5);
    own->width = (const size_t[]){0, 2, 4, 4, 8}[below(self, 5)];
    /* Two bytes would be a cap on the size, and digits would move the records. */
    own->width =
        (own->width == 2 && own->kind != COUNT) || (own->width == 0 && own->kind == OFFSETS)
            ? 4
            : own->width;
    own->is_big_endian = chance(self, 0.5);
    own->record = 2 + below(self, 23);
    own->factor = between(self, 0.1, 2);
    told->now.base = floor(between(self, 1, 30));
    told->counts_blocks = true;
    told->is_new[0] = own->is_slow;
    write_sample(told);
}

static void tell(void *user) {
    teller *self = user;
    story *told = self->story;
    QN_DRAW_LIST(int, deck, qn_permutation(DECK));
    self->deck = deck.items;
    self->parts = 0;
    *told = (story){0};
    if (self->kind == FORMATS || self->kind == KEYWORDS) {
        tell_of_format(self);
        return;
    }
    design *now = &told->now;
    const double pick = uniform(self);
    now->cost = self->kind != COUNTED ? BY_TIME
                : pick < 0.55         ? BY_BLOCKS
                : pick < 0.88         ? BY_OWN_COUNT
                                      : BY_HEAP;
    now->is_list = chance(self, 0.25) && self->kind < PYTHON;
    now->has_wide_items = chance(self, 0.5);
    now->only_counts = now->cost == BY_HEAP || (now->cost == BY_OWN_COUNT && chance(self, 0.5));
    now->base = floor(between(self, 1, 100));
    told->counts_blocks = now->cost == BY_BLOCKS || (now->cost != BY_TIME && chance(self, 0.5));
    told->is_bounded_by_n =
        (now->cost == BY_OWN_COUNT || now->cost == BY_HEAP) && chance(self, 0.4);

    const double kind = uniform(self);
    const bool is_harmless = kind < 0.35;
    for (size_t count = is_harmless + below(self, 3); count > 0; count--) {
        add_harmless(self);
    }
    if (kind > 0.72) {
        draw_history(self);
    }
    for (size_t count = is_harmless || kind > 0.72 ? 0 : 1 + chance(self, 0.3) + chance(self, 0.15);
         count > 0; count--) {
        told->is_new[self->parts] = true;
        add_slow(self, false);
    }
    told->sample_len = strlen(told->sample);
}

const char *const genre_names[GENRES] = {"counted",  "timed",  "formats",
                                         "keywords", "python", "javascript"};

story generate_story(uint64_t seed, genre kind) {
    story told;
    /* The first random cases are the simplest, so the last of several is kept. */
    qn_result *result = qn_run(genre_names[kind], tell, &(teller){.story = &told, .kind = kind},
                               &(qn_options){.seed = seed, .tests = 20});
    if (qn_result_status(result) != QN_PASSED) {
        (void)fputs(qn_result_report(result), stderr);
        exit(2);
    }
    qn_result_free(result);
    return told;
}

static void print_part(FILE *out, const part *each) {
    static const char *const shapes[] = {"",         "linear",      "sort",    "window",
                                         "doubling", "amortized",   "capped",  "power",
                                         "stairs",   "exponential", "two logs"};
    static const char *const sites[] = {"",           " in a shared helper", " in memmove",
                                        " in sscanf", " on a thread",        " in a library"};
    static const char *const orders[] = {"anything", "equal items", "rising items", "falling items",
                                         "a zigzag"};
    (void)fprintf(out, "%.3g * %s (exponent %g, ratio %.2f, limit %.4g)%s, %s %g, on %s",
                  each->factor, shapes[each->shape], each->exponent, each->ratio, each->limit,
                  sites[each->site], each->jumps ? "jumping at" : "from", each->threshold,
                  each->trigger_len == 0 ? orders[each->order]
                  : each->needs_a_run    ? "a run of "
                                         : "");
    for (size_t i = 0; i < each->trigger_len; i++) {
        const uint8_t byte = each->trigger[i];
        (void)fprintf(out, byte > ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
}

void print_story(FILE *out, const story *self) {
    static const char *const costs[] = {"blocks", "its own count", "heap", "time"};
    static const char *const histories[] = {"",        ", unchanged", ", rebuilt",  ", costlier",
                                            ", fixed", ", added",     ", worsened", ", replaced"};
    (void)fprintf(out, "    by %s%s, within %s, %g steps an item%s\n", costs[self->now.cost],
                  self->counts_blocks ? "" : " with no coverage",
                  self->is_bounded_by_n ? "n" : "n log n", self->now.base,
                  histories[self->history]);
    static const char *const kinds[] = {"",          "a keyword",  "a length",
                                        "a count",   "offsets",    "an amount",
                                        "a product", "references", "depth"};
    const format *own = &self->now.format;
    if (own->kind != NO_FORMAT) {
        (void)fprintf(out,
                      "    %s %s: %s, compared %s; numbers of %zu bytes, %s first; records of %zu; "
                      "factor %.2g\n",
                      own->is_slow ? "!" : " ", kinds[own->kind], own->word,
                      own->compares_bytewise ? "bytewise" : "by libc", own->width,
                      own->is_big_endian ? "highest" : "lowest", own->record, own->factor);
    }
    for (size_t i = 0; i < MOST_PARTS; i++) {
        if (self->now.parts[i].shape != ABSENT) {
            (void)fprintf(out, "    %zu %s ", i, self->is_new[i] ? "!" : " ");
            print_part(out, &self->now.parts[i]);
            (void)fputc('\n', out);
        }
    }
}
