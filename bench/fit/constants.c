#include "fit/constants.h"

#include "fit/adjustable.h"
#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_COPIES = 8,
    MOST_SOURCE_BYTES = 1 << 16
};

static struct {
    const char *name;
    double value;
    double *copies[MOST_COPIES];
    size_t copy_count;
} constants[MOST_CONSTANTS];
static size_t count;

void add_constant(const char *name, double *copy) {
    size_t index = 0;
    while (index < count && strcmp(constants[index].name, name) != 0) {
        index++;
    }
    if (index == MOST_CONSTANTS || constants[index].copy_count == MOST_COPIES) {
        (void)fprintf(stderr, "there is no room for the constant %s\n", name);
        exit(2);
    }
    count += index == count;
    constants[index].name = name;
    constants[index].value = *copy;
    constants[index].copies[constants[index].copy_count++] = copy;
}

size_t constant_count(void) {
    return count;
}

const char *constant_name(size_t index) {
    return constants[index].name;
}

double constant_value(size_t index) {
    return constants[index].value;
}

void shift_constants(const double *shifts) {
    for (size_t i = 0; i < count; i++) {
        for (size_t copy = 0; copy < constants[i].copy_count; copy++) {
            *constants[i].copies[copy] = constants[i].value * exp(shifts[i]);
        }
    }
}

static void rewrite_in(const char *path, const char *name, double value) {
    static char source[MOST_SOURCE_BYTES];
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        perror(path);
        exit(2);
    }
    source[fread(source, 1, sizeof source - 1, file)] = '\0';
    (void)fclose(file);
    char before[64];
    const int len = snprintf(before, sizeof before, "(%s, ", name);
    const char *found = strstr(source, before);
    if (found != NULL) {
        written(path, "%.*s%g%s", (int)(found - source) + len, source, value, strchr(found, ')'));
    }
}

void rewrite_constant(size_t index, double value) {
    static const char weight[] = "weight_of_";
    const char *name = constants[index].name;
    if (strncmp(name, weight, strlen(weight)) == 0) {
        rewrite_in(SOURCES "/engine/mutate/moves.h", name + strlen(weight), value);
    } else {
        rewrite_in(SOURCES "/engine/mutate/tuning.h", name, value);
        rewrite_in(SOURCES "/strategies/tuning.h", name, value);
    }
}
