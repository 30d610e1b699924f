#include "report/shards.h"

#include "report/json.h"

/* One exploration, and the result of the shard that made it. */
typedef struct part {
    json_int_t position;
    json_int_t index; /* -1 for a property that had no explorations */
    const json_t *found;
    const json_t *result;
} part;

typedef QN_VEC(part) part_list;

static json_int_t integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static bool has(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return value != NULL && !json_is_null(value);
}

bool qn_shards_add(qn_shards *shards, const char *path, qn_text *error) {
    json_t *document = qn_json_read_results(path, error);
    if (document != NULL) {
        *QN_PUSH(shards) = (qn_shard){path, document};
    }
    return document != NULL;
}

void qn_shards_release(qn_shards *shards) {
    for (size_t i = 0; i < shards->len; i++) {
        json_decref(shards->items[i].document);
    }
    QN_RELEASE(shards);
}

static const qn_shard *shard_numbered(const qn_shards *shards, json_int_t index) {
    for (size_t i = 0; i < shards->len; i++) {
        if (integer_at(json_object_get(shards->items[i].document, "shard"), "index") == index) {
            return &shards->items[i];
        }
    }
    return NULL;
}

static bool is_whole_set(const qn_shards *shards, qn_text *error) {
    json_int_t count = 0;
    for (size_t i = 0; i < shards->len; i++) {
        const qn_shard *own = &shards->items[i];
        const json_t *shard = json_object_get(own->document, "shard");
        const qn_shard *first = shard_numbered(shards, integer_at(shard, "index"));
        if (shard != NULL &&
            (first != own || (count != 0 && count != integer_at(shard, "count")))) {
            qn_text_format(error, "%s is shard %lld/%lld, which %s", own->path,
                           integer_at(shard, "index"), integer_at(shard, "count"),
                           first != own ? "is given twice"
                                        : "is of another campaign than the rest");
            return false;
        }
        count = shard != NULL ? integer_at(shard, "count") : count;
    }
    for (json_int_t index = 1; index <= count; index++) {
        if (shard_numbered(shards, index) == NULL) {
            qn_text_format(error, "the results of shard %lld/%lld are missing", index, count);
            return false;
        }
    }
    return true;
}

static int compare_parts(const void *a, const void *b) {
    const part *first = a;
    const part *second = b;
    const bool by_position = first->position != second->position;
    const json_int_t left = by_position ? first->position : first->index;
    const json_int_t right = by_position ? second->position : second->index;
    return (left > right) - (left < right);
}

static void list_parts(const json_t *result, part_list *parts) {
    const json_t *own = json_object_get(result, "parts");
    const json_int_t position = integer_at(result, "position");
    if (json_array_size(own) == 0) {
        *QN_PUSH(parts) = (part){position, -1, NULL, result};
    }
    for (size_t i = 0; i < json_array_size(own); i++) {
        const json_t *found = json_array_get(own, i);
        *QN_PUSH(parts) = (part){position, integer_at(found, "index"), found, result};
    }
}

static double score_of(const json_t *target) {
    const double utility = qn_json_number_at(target, "best");
    return strcmp(qn_json_string_at(target, "goal"), "minimize") == 0 ? -utility : utility;
}

/* A part's target as its shard concluded it: simplified, and with its values. */
static const json_t *concluded(const part *in, const json_t *target, size_t likely_place) {
    const json_t *targets = json_object_get(in->result, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const json_t *other =
            json_array_get(targets, (likely_place + i) % json_array_size(targets));
        if (strcmp(qn_json_string_at(other, "label"), qn_json_string_at(target, "label")) == 0) {
            return other;
        }
    }
    return target;
}

static json_t *merge_targets(const part *parts, size_t count, bool has_values) {
    json_t *winners = json_object(); /* by label, as their parts found them */
    json_t *merged = json_object();
    json_int_t steps_before = 0;
    for (const part *each = parts; each < parts + count; each++) {
        const json_t *targets = json_object_get(each->found, "targets");
        for (size_t i = 0; i < json_array_size(targets); i++) {
            json_t *target = json_array_get(targets, i);
            const char *label = qn_json_string_at(target, "label");
            if (has(winners, label) &&
                score_of(target) <= score_of(json_object_get(winners, label))) {
                continue;
            }
            json_t *printed = json_deep_copy(has_values ? concluded(each, target, i) : target);
            json_object_set_new(printed, "step",
                                json_integer(steps_before + integer_at(target, "step")));
            json_object_set_new(merged, label, printed);
            json_object_set(winners, label, target);
        }
        steps_before += integer_at(each->found, "cases");
    }
    json_t *list = json_array();
    for (void *at = json_object_iter(merged); at != NULL; at = json_object_iter_next(merged, at)) {
        json_array_append(list, json_object_iter_value(at));
    }
    json_decref(winners);
    json_decref(merged);
    return list;
}

static json_t *merge_labels(const part *parts, size_t count) {
    qn_class_counts shares = {0};
    for (const part *each = parts; each < parts + count; each++) {
        const json_t *labels = json_object_get(each->found, "labels");
        for (size_t i = 0; i < json_array_size(labels); i++) {
            const json_t *share = json_array_get(labels, i);
            qn_class_counts_add(&shares, qn_json_string_at(share, "label"),
                                json_is_true(json_object_get(share, "is_command")),
                                (uint64_t)integer_at(share, "cases"),
                                json_number_value(json_object_get(share, "required_percent")));
        }
    }
    qn_class_counts_sort(&shares);
    json_t *merged = qn_json_of_classes(&shares);
    qn_class_counts_release(&shares);
    return merged;
}

/* Its seed among them. The program's own path may differ from machine to machine. */
static const char *flags_of(const json_t *result) {
    const char *flags = strstr(qn_json_string_at(result, "rerun"), " --filter ");
    return flags != NULL ? flags : "";
}

/* If no exploration ended the trial: a failure in simplifying, then a pass, then the rest. */
static int precedence(const json_t *result) {
    return has(result, "counterexample")
               ? 2
               : strcmp(qn_json_string_at(result, "status"), "passed") == 0;
}

static json_t *merge_property(const part *parts, size_t count) {
    const json_t *base = parts->result;
    for (size_t i = 0; i < count; i++) {
        const bool ends = json_is_true(json_object_get(parts[i].found, "ends"));
        base = ends || precedence(parts[i].result) > precedence(base) ? parts[i].result : base;
        count = ends ? i + 1 : count;
    }
    json_t *merged = json_deep_copy(base);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(flags_of(parts[i].result), flags_of(base)) != 0) {
            json_object_set_new(merged, "rerun", json_null());
        }
    }
    json_object_del(merged, "position");
    json_object_del(merged, "parts");
    if (parts->found == NULL) {
        return merged;
    }
    static const char *const summed[] = {"cases", "discards", "outside_domain", "nans"};
    for (size_t key = 0; key < QN_COUNT(summed); key++) {
        json_int_t sum = 0;
        for (size_t i = 0; i < count; i++) {
            sum += integer_at(parts[i].found, summed[key]);
        }
        json_object_set_new(merged, summed[key], json_integer(sum));
    }
    if (integer_at(base, "searches") > 0) {
        json_object_set_new(merged, "searches", json_integer((json_int_t)count));
    }
    const bool has_values = !has(base, "counterexample") && !has(base, "found");
    json_t *targets = merge_targets(parts, count, has_values);
    if (json_array_size(targets) > 0) {
        json_object_set(merged, "best", json_object_get(json_array_get(targets, 0), "best"));
    }
    json_object_set_new(merged, "targets", targets);
    json_object_set_new(merged, "labels", merge_labels(parts, count));
    return merged;
}

static bool merge_parts(part_list *parts, json_t *properties, qn_text *error) {
    if (parts->len > 0) {
        qsort(parts->items, parts->len, sizeof *parts->items, compare_parts);
    }
    for (size_t first = 0, end = 0; first < parts->len; first = end) {
        const char *name = qn_json_string_at(parts->items[first].result, "name");
        for (; end < parts->len && parts->items[end].position == parts->items[first].position;
             end++) {
            const char *other = qn_json_string_at(parts->items[end].result, "name");
            if (strcmp(name, other) != 0) {
                qn_text_format(error,
                               "the shards did not run one program with the same filters: "
                               "one has %s where another has %s",
                               name, other);
                return false;
            }
        }
        json_array_append_new(properties, merge_property(&parts->items[first], end - first));
    }
    return true;
}

json_t *qn_shards_merge(const qn_shards *shards, qn_text *error) {
    part_list parts = {0};
    json_t *others = json_array();
    for (size_t i = 0; i < shards->len; i++) {
        const json_t *document = shards->items[i].document;
        json_t *results = json_object_get(document, "properties");
        for (size_t at = 0; at < json_array_size(results); at++) {
            if (has(document, "shard")) {
                list_parts(json_array_get(results, at), &parts);
            } else {
                json_array_append(others, json_array_get(results, at));
            }
        }
    }
    json_t *properties = json_array();
    json_t *document = qn_json_document(properties);
    const bool is_merged = is_whole_set(shards, error) && merge_parts(&parts, properties, error);
    json_array_extend(properties, others);
    json_decref(others);
    QN_RELEASE(&parts);
    if (!is_merged) {
        json_decref(document);
    }
    return is_merged ? document : NULL;
}
