#include "trial.h"

#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

enum {
    COMMAND_BYTES = 4096,
    /* Of the input by which an earlier fault is reported, to be accepted. */
    REPORTED_TURNS = 300
};

typedef struct trial {
    const story *told;
    const setting *how;
    const char *folder;
    const char *build;
} trial;

static void write_file(const trial *self, const char *name, const void *bytes, size_t len,
                       size_t times) {
    char path[COMMAND_BYTES];
    (void)snprintf(path, sizeof path, "%s/%s", self->folder, name);
    FILE *file = fopen(path, "wbe");
    for (; file != NULL && times > 0; times--) {
        (void)fwrite(bytes, 1, len, file);
    }
    if (file == NULL || fclose(file) != 0) {
        perror(path);
        exit(2);
    }
}

/* As it is for the subject in C, and as JSON for the scripts. */
static void write_design(const trial *self, const design *whole) {
    write_file(self, "design", whole, sizeof *whole, 1);
    json_t *parts = json_array();
    for (const part *each = whole->parts; each < whole->parts + MOST_PARTS && each->shape != ABSENT;
         each++) {
        json_t *trigger = json_array();
        for (size_t i = 0; i < each->trigger_len; i++) {
            json_array_append_new(trigger, json_integer(each->trigger[i]));
        }
        json_array_append_new(parts,
                              json_pack("{si si sf sf sf sf sf sb sb so}", "shape", each->shape,
                                        "site", each->site, "factor", each->factor, "exponent",
                                        each->exponent, "ratio", each->ratio, "limit", each->limit,
                                        "threshold", each->threshold, "jumps", each->jumps,
                                        "needs_a_run", each->needs_a_run, "trigger", trigger));
    }
    json_t *document = json_pack("{sf so}", "base", whole->base, "parts", parts);
    char *text = json_dumps(document, 0);
    write_file(self, "design.json", text, strlen(text), 1);
    free(text);
    json_decref(document);
}

/* Runs the subject with these arguments, and returns its exit status. */
__attribute__((format(printf, 2, 3))) static int run(const trial *self, const char *format, ...) {
    char arguments[COMMAND_BYTES / 2];
    char command[COMMAND_BYTES];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(arguments, sizeof arguments, format, values);
    va_end(values);
    static const char *const scripts[] = {" --call '" SCRIPTS
                                          "/subject.py:parse' -- /usr/bin/python3",
                                          " --call '" SCRIPTS "/subject.mjs:parse' -- node"};
    const bool is_script = self->how->kind >= PYTHON;
    (void)snprintf(command, sizeof command,
                   "cd '%s' && DESIGN=design '%s/%s%s' --growth '%s' %s%s >>report 2>&1",
                   self->folder, self->how->programs, is_script ? "../../quench" : "verdicts-",
                   is_script ? "" : self->build, self->told->is_bounded_by_n ? "n" : "n log n",
                   arguments, is_script ? scripts[self->how->kind - PYTHON] : "");
    const int status = system(command);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* The earlier version's fault is found from an input that has it, or in a list by a short run. */
static void accept_earlier_faults(const trial *self, uint64_t seed) {
    const design *before = &self->told->before;
    write_design(self, before);
    for (const part *each = before->parts; each < before->parts + MOST_PARTS; each++) {
        if (is_slow(each) && before->is_list) {
            run(self, "growth --seed %llu --steps 200", (unsigned long long)seed);
        } else if (is_slow(each)) {
            write_file(self, "slow", each->trigger, each->trigger_len, REPORTED_TURNS);
            run(self, "growth --seed 1 --from slow");
        }
    }
    char command[COMMAND_BYTES];
    (void)snprintf(command, sizeof command,
                   "cd '%s' && sed -i 's/^accepted: false/accepted: true/' .quench/*/family-*.yaml "
                   "2>>report",
                   self->folder);
    (void)!system(command);
}

static bool has_string(const json_t *object, const char *key, const char *value) {
    const char *string = json_string_value(json_object_get(object, key));
    return string != NULL && strcmp(string, value) == 0;
}

static bool names_part(const json_t *family, size_t number) {
    char name[16];
    (void)snprintf(name, sizeof name, "part_%zu ", number);
    char *place = json_dumps(json_object_get(family, "place"), JSON_ENCODE_ANY);
    char *callers = json_dumps(json_object_get(family, "callers"), JSON_ENCODE_ANY);
    const bool does = strstr(place, name) != NULL || strstr(callers, name) != NULL;
    free(place);
    free(callers);
    return does;
}

/* A part whose blocks are counted must be named by one family. The others have no place, so the
 * rest of the families must be as many as they are. */
static void count_causes(const story *told, const json_t *families, score *marks) {
    size_t unplaced_parts = 0;
    size_t unplaced_families = 0;
    size_t index = 0;
    const json_t *family = NULL;
    json_array_foreach(families, index, family) {
        unplaced_families += !json_is_true(json_object_get(family, "accepted"));
    }
    for (size_t number = 0; number < MOST_PARTS; number++) {
        const bool has_place = told->now.format.kind == NO_FORMAT && told->now.cost == BY_BLOCKS &&
                               told->now.parts[number].site <= IN_MEMMOVE;
        size_t naming = 0;
        json_array_foreach(families, index, family) {
            naming += told->is_new[number] && has_place && names_part(family, number) &&
                      !json_is_true(json_object_get(family, "accepted"));
        }
        marks->planted += told->is_new[number];
        marks->reported_once += naming == 1;
        unplaced_parts += told->is_new[number] && !has_place;
        unplaced_families -= naming;
    }
    const double apart = fabs((double)unplaced_parts - (double)unplaced_families);
    marks->reported_once += (size_t)fmax((double)unplaced_parts - apart, 0);
}

/* Every finding must fail when it is replayed, and every accepted one pass. */
static void replay_findings(const trial *self, const json_t *result, score *marks) {
    const json_t *families = json_object_get(json_object_get(result, "growth"), "families");
    size_t index = 0;
    const json_t *family = NULL;
    json_array_foreach(families, index, family) {
        const int expected = json_is_true(json_object_get(family, "accepted")) ? 0 : 1;
        marks->replays++;
        marks->wrong_replays += run(self, "replay '%s'",
                                    json_string_value(json_object_get(family, "path"))) != expected;
    }
    const char *saved = json_string_value(json_object_get(result, "saved"));
    if (index == 0 && has_string(result, "cause", "growth")) {
        marks->replays++;
        marks->wrong_replays += saved == NULL || run(self, "replay '%s'", saved) != 1;
    }
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

score try_story(const story *told, uint64_t seed, const setting *how, const char *folder) {
    trial self = {told, how, folder, told->counts_blocks ? "counted" : "plain"};
    if (told->history != NO_HISTORY) {
        accept_earlier_faults(&self, seed);
    }
    if (told->history == REBUILT) {
        self.build = told->counts_blocks ? "counted-by-clang" : "plain-by-clang";
    }
    write_design(&self, &told->now);
    write_file(&self, "sample", told->sample, told->sample_len, 1);
    score marks = {.seconds = -seconds_now()};
    const int status =
        run(&self, "growth --seed %llu --json result.json %s %s", (unsigned long long)seed,
            told->sample_len > 0 ? "--corpus sample" : "", how->flags);
    marks.seconds += seconds_now();

    char path[COMMAND_BYTES];
    (void)snprintf(path, sizeof path, "%s/result.json", folder);
    json_t *document = json_load_file(path, JSON_ALLOW_NUL, NULL);
    const json_t *result = json_array_get(json_object_get(document, "properties"), 0);
    count_causes(told, json_object_get(json_object_get(result, "growth"), "families"), &marks);
    marks.is_slow = marks.planted > 0;
    const char *cause = told->now.format.kind == DEPTH ? "stack_overflow" : "growth";
    marks.is_missed = marks.is_slow && !(status == 1 && has_string(result, "cause", cause));
    marks.reported_once += told->now.format.kind == DEPTH && marks.is_slow && !marks.is_missed;
    marks.is_false_alarm = !marks.is_slow && status != 0;
    replay_findings(&self, result, &marks);
    json_decref(document);
    return marks;
}
