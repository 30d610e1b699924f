#include "report/graphs.h"

#include "report/markup.h"

#include <math.h>

enum {
    /* More would be a blot. */
    MOST_VERTICES = 1000,
    MOST_EDGES = 4000,
    MOST_NUMBERED = 50,
    MOST_WEIGHED = 40,
    DEEPEST = 3,
    /* In the units of the other plots. */
    SIDE = 4480,
    RING = 1900,
    LARGEST_VERTEX = 130
};

typedef struct point {
    double x;
    double y;
} point;

typedef struct drawing {
    qn_text *text;
    json_int_t first; /* vertex */
    json_int_t count;
    double radius; /* of a vertex */
    bool is_directed;
} drawing;

/* Round a ring, from the top. */
static point place_of(const drawing *self, json_int_t vertex) {
    const double angle = 2 * M_PI * (double)(vertex - self->first) / (double)self->count;
    return (point){SIDE / 2.0 + RING * sin(angle), SIDE / 2.0 - RING * cos(angle)};
}

static point towards(point from, point to, double distance) {
    const double share = distance / hypot(to.x - from.x, to.y - from.y);
    return (point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

/* Each bends to its own right, so that two between the same vertices are seen apart. */
static point add_arc(const drawing *self, point from, point to) {
    static const double bend = 0.1;
    static const double wing = 0.35;
    const point control = {(from.x + to.x) / 2 - bend * (to.y - from.y),
                           (from.y + to.y) / 2 + bend * (to.x - from.x)};
    const point tip = towards(to, control, self->radius);
    qn_text_format(self->text, "<path d='M%.0f %.0fQ%.0f %.0f %.0f %.0f", from.x, from.y, control.x,
                   control.y, tip.x, tip.y);
    if (self->is_directed) {
        const point back = towards(tip, control, self->radius);
        const point side = {wing * (tip.y - back.y), wing * (back.x - tip.x)};
        qn_text_format(self->text, "M%.0f %.0fL%.0f %.0fL%.0f %.0f", back.x + side.x,
                       back.y + side.y, tip.x, tip.y, back.x - side.x, back.y - side.y);
    }
    qn_text_add(self->text, "'/>");
    return (point){(from.x + to.x) / 4 + control.x / 2, (from.y + to.y) / 4 + control.y / 2};
}

static point add_loop(const drawing *self, point at) {
    const point middle = towards(at, (point){SIDE / 2.0, SIDE / 2.0}, -self->radius);
    qn_text_format(self->text, "<circle cx=%.0f cy=%.0f r=%.0f />", middle.x, middle.y,
                   self->radius);
    return towards(at, middle, 2 * self->radius);
}

static void add_label(qn_text *text, point at, json_int_t number) {
    qn_text_format(text, "<text x=%.0f y=%.0f>%" JSON_INTEGER_FORMAT "</text>", at.x, at.y, number);
}

static json_int_t member_of(const json_t *edges, size_t nth, const char *name) {
    return json_integer_value(json_object_get(json_array_get(edges, nth), name));
}

static void add_drawing(const drawing *self, const char *name, const json_t *edges) {
    qn_text *text = self->text;
    qn_text labels = {0};
    qn_text_add_markup(text, "<figure><figcaption>$</figcaption>", name);
    qn_text_format(text, "<svg class=graph viewBox='0 0 %d %d' role=img><g class=edges%s>", SIDE,
                   SIDE, json_array_size(edges) > MOST_WEIGHED ? " opacity=.45" : "");
    for (size_t i = 0; i < json_array_size(edges); i++) {
        const json_int_t from = member_of(edges, i, "from");
        const json_int_t to = member_of(edges, i, "to");
        const point middle = from != to ? add_arc(self, place_of(self, from), place_of(self, to))
                                        : add_loop(self, place_of(self, from));
        if (json_array_size(edges) <= MOST_WEIGHED &&
            json_is_integer(json_object_get(json_array_get(edges, i), "weight"))) {
            add_label(&labels, middle, member_of(edges, i, "weight"));
        }
    }
    qn_text_add(text, "</g><g class=vertices>");
    for (json_int_t vertex = self->first; vertex < self->first + self->count; vertex++) {
        const point at = place_of(self, vertex);
        qn_text_format(text, "<circle cx=%.0f cy=%.0f r=%.0f />", at.x, at.y, self->radius);
        if (self->count <= MOST_NUMBERED) {
            add_label(&labels, at, vertex);
        }
    }
    qn_text_format(text, "</g>%s</svg></figure>\n", qn_text_string(&labels));
    QN_RELEASE(&labels);
}

/* Makes the drawing wide enough for each end. Returns false if they are no edges, or too many. */
static bool take_ends(drawing *self, const json_t *edges) {
    json_int_t last = self->first + self->count - 1;
    for (size_t i = 0; i < 2 * json_array_size(edges); i++) {
        const json_t *end = json_object_get(json_array_get(edges, i / 2), i % 2 ? "to" : "from");
        const json_int_t vertex = json_integer_value(end);
        if (!json_is_integer(end) || vertex < -MOST_VERTICES || vertex > MOST_VERTICES) {
            return false;
        }
        self->first = QN_MIN(self->first, vertex);
        last = QN_MAX(last, vertex);
    }
    self->count = last - self->first + 1;
    self->radius = fmin(LARGEST_VERTEX, 0.9 * M_PI * RING / (double)QN_MAX(self->count, 1));
    return self->count > 0 && self->count <= MOST_VERTICES && json_array_size(edges) <= MOST_EDGES;
}

static void find_graphs(drawing self, const char *name, const json_t *value, int depth) {
    if (json_is_array(value) && take_ends(&self, value)) {
        add_drawing(&self, name, value);
    }
    const char *key = NULL;
    const json_t *member = NULL;
    json_object_foreach((json_t *)value, key, member) {
        const bool is_edges = strcmp(key, "edges") == 0;
        drawing inner = self;
        inner.is_directed &= strcmp(key, QN_UNDIRECTED_GRAPH) != 0;
        inner.count = is_edges ? json_integer_value(json_object_get(value, "vertices")) : 0;
        if (depth < DEEPEST && inner.count >= 0) {
            find_graphs(inner, name, member, depth + 1);
        }
    }
}

void qn_text_add_graphs(qn_text *text, const char *name, const json_t *value) {
    find_graphs((drawing){text, .is_directed = true}, name, value, 0);
}
