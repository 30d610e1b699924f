/* Saved findings in a folder that no property has: the property was renamed, or its descriptions
 * have changed, or they are another program's. */
#include "cli/command.h"

#include "descriptions/parts.h"
#include "store/store.h"

/* Whether a name is that of one of a head's descriptions, today's or not. */
static bool is_under(const char *name, const char *head) {
    return head != NULL && strncmp(name, head, strlen(head)) == 0 && name[strlen(head)] == '/';
}

static const qn_described_parts *parts_of_saved(const qn_selection *selection,
                                                const qn_saved_case *saved) {
    for (size_t i = 0; i < selection->len; i++) {
        const qn_property *property = selection->items[i];
        if (is_under(qn_text_string(&saved->property), property->head_name)) {
            return ((const qn_relative *)property->body.user)->family;
        }
    }
    return NULL;
}

const qn_property *qn_description_of_saved(const qn_invocation *command,
                                           const qn_selection *selection,
                                           const qn_saved_case *saved) {
    const qn_described_parts *parts = parts_of_saved(selection, saved);
    if (parts == NULL || saved->kind != QN_SAVED_FAILURE) {
        return NULL;
    }
    qn_trial trial;
    qn_trial_init(&trial, parts->head, &command->overrides);
    qn_fixture fixture;
    qn_fixture_begin(&fixture, &trial, 1);
    const qn_property *found = NULL;
    for (size_t i = 0; i < parts->relatives.len && found == NULL && trial.error.len == 0; i++) {
        const qn_relative *each = &parts->relatives.items[i];
        trial.property = &each->property;
        if (each->wanted.traits != NULL && qn_has_description(&trial, &saved->tree, saved->size)) {
            found = &each->property;
        }
    }
    qn_fixture_end(&fixture, &trial.error); /* the run itself will report any error */
    qn_trial_release(&trial);
    return found;
}

static void know_folder(qn_index *known, const char *store, const char *property) {
    qn_text folder = {0};
    qn_text_add_folder(&folder, store, property);
    *qn_index_at(known, qn_hash_string(folder.items)) = 0;
    QN_RELEASE(&folder);
}

static void load_strays(const qn_invocation *command, qn_saved_cases *strays) {
    qn_index known = {0};
    size_t count = 0;
    const qn_property *declared = qn_declared_properties(&count);
    for (size_t i = 0; i < count; i++) {
        know_folder(&known, command->store, declared[i].name);
    }
    for (const qn_described_parts *parts = *command->families; parts != NULL; parts = parts->next) {
        for (size_t i = 0; i < parts->relatives.len; i++) {
            know_folder(&known, command->store, parts->relatives.items[i].property.name);
        }
    }
    qn_store_load_strays(command->store, &known, strays);
    qn_index_release(&known);
}

/* Then its descriptions are not known in this run, so neither is whether it is a stray. */
static bool is_filtered_out(const qn_selection *selection, const qn_saved_case *saved) {
    size_t count = 0;
    const qn_property *declared = qn_declared_properties(&count);
    bool has_head = false;
    for (size_t i = 0; i < count; i++) {
        has_head |= declared[i].kind == QN_KIND_DESCRIBED_ &&
                    is_under(qn_text_string(&saved->property), declared[i].name);
    }
    return has_head && parts_of_saved(selection, saved) == NULL;
}

/* A store may be shared by several programs, so this cannot be a failure. */
static void name_folder(qn_text *remarks, const qn_saved_case *saved) {
    qn_text line = {0};
    const char *path = saved->path.items;
    qn_text_add_line(&line,
                     QN_WARNING
                     "the findings in %.*s did not run, since this run has no property "
                     "of that name; unless they are another program's, rename the folder",
                     (int)(strrchr(path, '/') - path), path);
    if (strstr(qn_text_string(remarks), line.items) == NULL) {
        qn_text_add(remarks, line.items);
    }
    QN_RELEASE(&line);
}

static void settle(const qn_invocation *command, const qn_selection *selection,
                   qn_saved_case *saved, qn_results *results) {
    const qn_described_parts *parts = parts_of_saved(selection, saved);
    const qn_property *home = qn_description_of_saved(command, selection, saved);
    qn_text old = {0};
    qn_text error = {0};
    qn_text_add(&old, saved->path.items);
    if (home != NULL && qn_store_move(command->store, saved, home->name, &error)) {
        qn_text_add_line(&results->remarks, "%s has a new description, and was moved to %s",
                         old.items, saved->path.items);
    } else if (home != NULL) {
        qn_results_add(results, old.items, QN_ERROR, error.items);
    } else if (parts != NULL && parts->has_all_descriptions) {
        qn_results_add(results, old.items, QN_GAVE_UP,
                       "it has none of today's descriptions, so it is not known to be fixed. Edit "
                       "its `choices`, or delete the file");
    } else if (!is_filtered_out(selection, saved)) {
        name_folder(&results->remarks, saved);
    }
    QN_RELEASE(&old);
    QN_RELEASE(&error);
}

void qn_settle_strays(const qn_invocation *command, const qn_selection *selection,
                      qn_results *results) {
    qn_saved_cases strays = {0};
    if (command->no_store == NULL) {
        load_strays(command, &strays);
    }
    for (qn_saved_case *each = strays.items; each < QN_END(&strays); each++) {
        const bool is_evidence = each->kind != QN_SAVED_WITNESS || each->message.len > 0;
        if (is_evidence) {
            settle(command, selection, each, results);
        }
    }
    qn_saved_cases_release(&strays);
}
